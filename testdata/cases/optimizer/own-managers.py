spark.read.csv("data/employees.csv", header=True, inferSchema=True).createOrReplaceTempView("employees")
result = spark.sql("""
    SELECT e.name, m.name AS manager FROM employees e JOIN employees m ON e.manager_id = m.id
    WHERE e.salary > m.salary * 0.7
""")
result.explain(True)
result.show()

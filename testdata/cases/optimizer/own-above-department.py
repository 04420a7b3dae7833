spark.read.csv("data/employees.csv", header=True, inferSchema=True).createOrReplaceTempView("employees")
result = spark.sql("""
    SELECT name, salary FROM employees e
    WHERE salary = (SELECT max(salary) FROM employees WHERE dept = e.dept)
""")
result.explain(True)
result.show()

spark.read.csv("data/employees.csv", header=True, inferSchema=True).createOrReplaceTempView("employees")
result = spark.sql("""
    SELECT m.name, (SELECT count(*) FROM employees e WHERE e.manager_id = m.id) AS reports
    FROM employees m WHERE m.dept IN ('eng', 'ops')
""")
result.explain(True)
result.show()

spark.read.parquet("data/customers").createOrReplaceTempView("customers")
result = spark.sql("""
    SELECT upper(name) AS name, concat(city, '/', segment) AS place FROM customers
    WHERE customer_id BETWEEN 2 + 3 AND 4 * 5 AND city LIKE '%in' AND NOT (segment = 'public' OR segment IS NULL)
""")
result.explain(True)
result.show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
result = spark.sql("""
    SELECT name, city FROM customers
    WHERE customer_id IN (SELECT customer_id FROM orders GROUP BY customer_id HAVING sum(amt) > 42000) AND segment <> 'public'
""")
result.explain(True)
result.show()

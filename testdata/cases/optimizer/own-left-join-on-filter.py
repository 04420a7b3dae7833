spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
result = spark.sql("""
    SELECT c.name, o.amt FROM customers c
    LEFT JOIN orders o ON c.customer_id = o.customer_id AND o.amt > 1995 AND c.segment = 'retail'
    WHERE c.city = 'Austin'
""")
result.explain(True)
result.show()

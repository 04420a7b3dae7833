spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
q = spark.sql("""
    SELECT name, (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id AND amt > 90) AS big FROM customers c ORDER BY big DESC, name LIMIT 4
""")
q.explain(True)
q.show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
spark.read.parquet("data/products").createOrReplaceTempView("products")
q = spark.sql("""
    SELECT name FROM customers c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.customer_id AND o.country = 'AE') AND c.customer_id NOT IN (SELECT product_id FROM products) ORDER BY name LIMIT 4
""")
q.explain(True)
q.show()

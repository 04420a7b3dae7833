spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/products").createOrReplaceTempView("products")
result = spark.sql("""
    SELECT p.category, count(o.order_id) AS n FROM orders o RIGHT JOIN products p ON o.product_id = p.product_id
    WHERE o.country IN ('AE', 'BR') AND p.product_id <= 10 GROUP BY p.category
""")
result.explain(True)
result.show()

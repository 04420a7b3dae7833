spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/products").createOrReplaceTempView("products")
result = spark.sql("""
    SELECT product_id FROM products WHERE price > 50
    EXCEPT SELECT product_id FROM orders WHERE amt > 1980
""")
result.explain(True)
result.show()

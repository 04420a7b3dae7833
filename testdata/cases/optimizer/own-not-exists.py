spark.read.parquet("data/products").createOrReplaceTempView("products")
spark.read.parquet("data/sales").createOrReplaceTempView("sales")
result = spark.sql("""
    SELECT p.product_id, p.category FROM products p
    WHERE NOT EXISTS (SELECT 1 FROM sales s WHERE s.product_id = p.product_id AND s.qty > 8 AND s.dt = DATE '2026-01-01')
""")
result.explain(True)
result.show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/clicks").createOrReplaceTempView("clicks")
result = spark.sql("""
    SELECT * FROM (SELECT customer_id, 'order' AS kind FROM orders WHERE amt > 1990
    UNION SELECT customer_id, 'click' FROM clicks WHERE cost > 998)
    WHERE kind = 'order' ORDER BY customer_id LIMIT 8
""")
result.explain(True)
result.show()

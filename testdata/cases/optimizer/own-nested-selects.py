spark.read.parquet("data/orders").createOrReplaceTempView("orders")
result = spark.sql("""
    SELECT doubled FROM (SELECT order_id, net * 2 AS doubled, country FROM (SELECT *, amt - 10 AS net FROM orders) a WHERE net > 1970) b
    WHERE country = 'US' AND 1 = 1 ORDER BY order_id LIMIT 5
""")
result.explain(True)
result.show()

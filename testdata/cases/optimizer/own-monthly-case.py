spark.read.parquet("data/orders").createOrReplaceTempView("orders")
result = spark.sql("""
    SELECT month(order_date) AS m, sum(CASE WHEN status = 'refunded' THEN amt ELSE 0 END) AS refunded, count(status) AS n
    FROM orders WHERE order_date >= '2026-03-01' GROUP BY month(order_date) ORDER BY 1
""")
result.explain(True)
result.show()

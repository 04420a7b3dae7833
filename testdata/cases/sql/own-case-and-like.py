spark.read.parquet("data/orders").createOrReplaceTempView("orders")
q = spark.sql("""
    SELECT CASE WHEN amt >= 80 THEN 'high' WHEN amt >= 30 THEN 'mid' ELSE 'low' END AS band, COUNT(*), SUM(CASE status WHEN 'paid' THEN 1 ELSE 0 END) paid FROM orders WHERE Country IN ('US', 'AE') AND status NOT LIKE 'c%' AND order_date >= '2026-02-01' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
""")
q.explain(True)
q.show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
above = spark.sql("""
    SELECT country, COUNT(*) AS n,
           ROUND(100 * COUNT(*) / (SELECT COUNT(*) FROM orders), 1) AS pct
    FROM orders
    WHERE amt > (SELECT AVG(amt) FROM orders)
    GROUP BY country
    HAVING COUNT(*) > 100
    ORDER BY n DESC
""")
above.explain()
above.show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
result = spark.sql("""
    SELECT country, round(100 * sum(amt) / (SELECT sum(amt) FROM orders), 2) AS share
    FROM orders GROUP BY country ORDER BY share DESC
""")
result.explain(True)
result.show()

spark.read.parquet("data/customers").createOrReplaceTempView("customers")
result = spark.sql("""
    SELECT segment, city, count(*) AS n FROM customers WHERE city < 'D'
    GROUP BY ROLLUP (segment, city) HAVING segment IS NOT NULL ORDER BY segment, city
""")
result.explain(True)
result.show()

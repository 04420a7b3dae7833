spark.read.parquet("data/orders").createOrReplaceTempView("orders")
result = spark.sql("""
    SELECT country, status, count(*) AS n, max(amt) AS top FROM orders
    GROUP BY country, status HAVING country <> 'US' AND count(*) > 40 ORDER BY n DESC, top
""")
result.explain(True)
result.show()

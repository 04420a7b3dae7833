spark.read.parquet("data/orders").createOrReplaceTempView("o")
q = spark.sql("SELECT product_id, COUNT(*) AS n, SUM(amt) AS total FROM o WHERE country = 'US' GROUP BY product_id")
q.show(10)
q.explain()

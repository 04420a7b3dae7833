spark.read.parquet("data/orders").createOrReplaceTempView("o")
spark.read.parquet("data/products").createOrReplaceTempView("p")
top = spark.sql("""
WITH revenue AS (
  SELECT p.category, p.product_id, SUM(o.amt) AS rev FROM o INNER JOIN p ON o.product_id = p.product_id GROUP BY 1, 2
), ranked AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY category ORDER BY rev DESC, product_id) AS rn FROM revenue
)
SELECT category, product_id, rev FROM ranked WHERE rn <= 2 ORDER BY category, rn;
""")
top.show()
print(top.count())

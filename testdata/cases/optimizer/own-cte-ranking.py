spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
result = spark.sql("""
    WITH spend AS (SELECT customer_id, sum(amt) AS total FROM orders WHERE status = 'paid' GROUP BY customer_id),
    ranked AS (SELECT *, dense_rank() OVER (ORDER BY total DESC) AS place FROM spend)
    SELECT name, total FROM ranked JOIN customers USING (customer_id) WHERE place <= 3
""")
result.explain(True)
result.show()

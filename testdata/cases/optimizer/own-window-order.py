from pyspark.sql import Window, functions as F

orders = spark.read.parquet("data/orders")
orders.createOrReplaceTempView("orders")
orders.selectExpr("rank() OVER (PARTITION BY country ORDER BY order_id) AS c").explain(True)
orders.selectExpr("rank() OVER (PARTITION BY customer_id ORDER BY amt) AS a", "rank() OVER (PARTITION BY country ORDER BY order_id) AS c").explain(True)
orders.select(F.rank().over(Window.partitionBy("country").orderBy("order_id")).alias("c")).explain(True)
spark.sql("select dense_rank() OVER (PARTITION BY country ORDER BY order_id) AS c, lag(amt) over (partition by status order by product_id) from orders").explain(True)

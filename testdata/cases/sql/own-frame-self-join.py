from pyspark.sql import Window
from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
totals = orders.groupBy("customer_id").agg(F.sum("amt").alias("total"))
q = orders.join(totals, orders.customer_id == totals.customer_id).select("order_id", (F.col("amt") / totals.total).alias("part")).orderBy("order_id").limit(3)
q.explain(True)
q.show()
orders.join(totals, orders.customer_id == totals.customer_id).select(orders.customer_id).show()

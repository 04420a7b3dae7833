from pyspark.sql import Window
from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
q = orders.select("order_id").filter(F.col("amt") > 98).orderBy("status", "country", "order_id").limit(4)
q.explain(True)
q.show()
q = orders.alias("o").join(customers.alias("c"), "customer_id", "full").groupBy("c.city").agg(F.sum("o.amt"), F.countDistinct("o.country")).orderBy("city").limit(3)
q.explain(True)
q.show()

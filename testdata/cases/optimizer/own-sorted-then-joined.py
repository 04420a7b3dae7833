from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
top = orders.orderBy(F.desc("amt"), "order_id").limit(6)
result = top.join(customers.orderBy("name").repartition(3), "customer_id").select("order_id", "city").orderBy("order_id")
result.explain(True)
result.show()

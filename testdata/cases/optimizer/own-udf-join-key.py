from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
tens = F.udf(lambda n: n // 100, "long")
result = orders.where("order_id < 5").withColumn("customer_id", tens("amt")).join(customers, "customer_id").select("order_id", "name")
result.explain(True)
result.show()

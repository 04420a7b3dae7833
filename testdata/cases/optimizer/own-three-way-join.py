from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
products = spark.read.parquet("data/products")
joined = orders.join(products, "product_id").join(customers, "customer_id", "left")
revenue = joined.withColumn("value", F.col("amt") * F.col("price")).filter((F.col("category") == "tools") & (F.col("segment") == "retail"))
result = revenue.groupBy("city").agg(F.sum("value").alias("value")).orderBy("city")
result.explain(True)
result.show()

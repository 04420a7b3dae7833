from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
products = spark.read.parquet("data/products")
rich = F.broadcast(products.where("price > 80"))
result = orders.withColumn("big", F.col("amt") > 1900).where("big").join(rich, "product_id", "leftsemi").groupBy("status").agg(F.min("amt"))
result.explain(True)
result.show()

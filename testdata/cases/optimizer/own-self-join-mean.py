from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
means = orders.groupBy("product_id").agg(F.avg("amt").alias("mean"))
result = orders.join(means, "product_id").where(F.col("amt") > F.col("mean") * 2).groupBy().count()
result.explain(True)
result.show()

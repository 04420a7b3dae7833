from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
bands = orders.withColumn("band", F.when(F.col("amt") >= 1500, "high").when(F.col("amt") >= 500, "mid").otherwise("low"))
result = bands.filter(F.col("band") != "low").groupBy("band").agg(F.round(F.avg("amt"), 1).alias("mean"))
result.explain(True)
result.show()

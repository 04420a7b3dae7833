from pyspark.sql import functions as F

tides = spark.range(0, 6000, 1, 6).withColumn("height", F.sin("id") * 3).cache()
print(tides.take(2))
print(tides.count())
high = tides.where("height > 2.9").groupBy((F.col("id") % 3).alias("gauge")).count()
high.orderBy("gauge").show()
high.explain()
tides.unpersist()
high.select("gauge").explain()

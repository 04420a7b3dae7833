from pyspark.sql import functions as F

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
spark.conf.set("spark.sql.shuffle.partitions", "12")
stock = spark.range(5000).withColumn("bin", F.col("id") % 70)
recalled = spark.range(70).filter(F.col("id") * 2 == 1001).toDF("bin")
safe = stock.join(recalled, "bin", "left_anti").agg(F.count("*").alias("safe"))
print(safe.collect())
safe.explain()

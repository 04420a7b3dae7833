from pyspark.sql import Window, functions as F

spark.conf.set("spark.sql.shuffle.partitions", 5)
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
spark.conf.set("spark.sql.adaptive.coalescePartitions.enabled", False)
df = spark.read.parquet("data/clicks")
df = df.filter("cost < 500")
df = df.select("customer_id", "cost", "click_id")
df = df.orderBy("customer_id", "cost", "click_id").limit(1)
df = df.crossJoin(df.agg(F.max("cost").alias("v9")))
df = df.withColumn("v10", F.explode(F.array("click_id", F.lit(1))))
df.explain()
print(df.count())
df.agg(F.sum("v9")).show()

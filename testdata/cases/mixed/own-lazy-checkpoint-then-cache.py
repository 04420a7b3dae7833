from pyspark.sql import Window, functions as F

spark.conf.set("spark.sql.shuffle.partitions", 2)
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
spark.conf.set("spark.sql.join.preferSortMergeJoin", False)
df = spark.read.parquet("data/events")
df = df.filter("event_id BETWEEN 600 AND 900")
df = df.orderBy("event_type")
df = df.withColumn("v8", F.udf(lambda x: x, "long")("age"))
df = df.localCheckpoint(False)
df = df.cache()
df.explain()
print(df.count())
df.select("age").orderBy(F.desc("age")).show(3)

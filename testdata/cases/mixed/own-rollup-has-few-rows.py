from pyspark.sql import Window, functions as F

spark.conf.set("spark.sql.shuffle.partitions", 3)
df = spark.read.parquet("data/events")
df = df.filter("event_id BETWEEN 600 AND 900")
df = df.hint("rebalance")
df = df.select("user_id", "event_type", "age", "event_id")
df = df.orderBy("user_id", "event_type", "age", "event_id").limit(1)
df = df.rollup("user_id").agg(F.sum("age").alias("v8"))
df.explain()
print(df.rdd.getNumPartitions())
print(len(df.take(21)))

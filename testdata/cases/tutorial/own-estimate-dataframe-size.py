df = spark.read.parquet("data/orders")
size = df._jdf.queryExecution().optimizedPlan().stats().sizeInBytes()
print(f"{size / 1024:.1f} KiB")
target = max(1, size // 10000)
df.repartition(int(target)).write.mode("overwrite").parquet("out/sized")
df.cache().count()
for rdd_id, rdd in spark.sparkContext._jsc.getPersistentRDDs().items():
    rdd.unpersist()
print(len(spark.sparkContext._jsc.getPersistentRDDs()))

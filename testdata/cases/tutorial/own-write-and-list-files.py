import os

df = spark.read.parquet("data/orders")
df.repartition(3).write.mode("overwrite").csv("out/three", header=True)
print(len([f for f in os.listdir("out/three") if f.endswith(".csv")]))
df.repartition("status").write.partitionBy("status").mode("overwrite").parquet("out/by_status")
print(sorted(d for d in os.listdir("out/by_status") if not d.startswith((".", "_"))))
df.limit(10).write.option("maxRecordsPerFile", 4).mode("append").json("out/ten")
print(len(spark.read.json("out/ten").inputFiles()))

import glob
from pyspark.sql import functions as F

def files(path):
    return len(glob.glob(path + "/**/*.parquet", recursive=True))

df = spark.range(0, 1200, 1, 6).withColumn("shelf", F.expr("id % 4"))
df.write.partitionBy("shelf").parquet("out/naive", mode="overwrite")
df.repartition("shelf").write.partitionBy("shelf").parquet("out/tidy", mode="overwrite")
df.repartition(2, "shelf").write.option("maxRecordsPerFile", 100).partitionBy("shelf").parquet("out/capped", mode="overwrite")
df.hint("rebalance", "shelf").write.partitionBy("shelf").parquet("out/balanced", mode="overwrite")
print({name: files("out/" + name) for name in ["naive", "tidy", "capped", "balanced"]})

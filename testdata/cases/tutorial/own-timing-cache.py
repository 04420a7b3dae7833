import time
from pyspark.sql.functions import col

df = spark.range(1 * 100000).toDF("id").withColumn("square", col("id") * col("id"))
df.cache()
for attempt in ("first", "second"):
    start = time.time()
    n = df.count()
    elapsed = time.time() - start
    print(attempt, n, elapsed >= 0)
df.filter("square % 7 = 2").groupBy((col("id") % 3).alias("m")).count().collect()
df.unpersist()

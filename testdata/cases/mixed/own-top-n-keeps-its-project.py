from pyspark.sql import Window, functions as F

spark.conf.set("spark.sql.shuffle.partitions", 7)
df = spark.read.parquet("data/sales")
df = df.filter("dt = '2025-12-31'")
df = df.filter("qty IS NOT NULL")
df = df.select("product_id", "dt", "qty", "sale_id")
df = df.orderBy("product_id", "dt", "qty", "sale_id").limit(10)
df.explain()
df.agg(F.sum("qty")).show()
print(df.rdd.getNumPartitions())

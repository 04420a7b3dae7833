# I cached my DataFrame, why does Spark still read the files?
from pyspark.sql.functions import col

df = spark.read.parquet("data/orders")
cached = df.select("order_id", "country", "amt").filter(col("amt") > 100).cache()
cached.count()
df.filter(col("amt") > 100).select("order_id", "country", "amt").explain()
cached.filter(col("country") == "DE").explain()
cached.groupBy("country").count().show()

# Cache: count twice
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

df = spark.read.parquet("data/orders")
df.cache()
print(df.count())
print(df.filter(df.amt > 1000).count())
df.unpersist()

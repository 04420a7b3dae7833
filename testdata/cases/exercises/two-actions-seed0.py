# Count it, then write it
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 10)
numbers = spark.range(0, 3000, numPartitions=5)
totals = numbers.groupBy((numbers.id % 30).alias("key")).count()
print(totals.count())
totals.write.mode("overwrite").parquet("out/totals")

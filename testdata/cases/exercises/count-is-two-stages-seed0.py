# A plain count
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 50)
numbers = spark.range(0, 4800, numPartitions=6)
print(numbers.filter("id % 7 = 0").count())

# How many reduce partitions?
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

from operator import add

spark.conf.set("spark.sql.shuffle.partitions", 10)
pairs = sc.parallelize(range(60), 6).map(lambda n: (n % 4, 1))
counts = pairs.reduceByKey(add, 5)
print(sorted(counts.collect()))

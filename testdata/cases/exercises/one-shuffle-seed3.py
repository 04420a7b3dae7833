# Three groups
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 7)
numbers = spark.range(0, 900, numPartitions=5)
groups = numbers.groupBy(numbers.id % 3).count()
rows = groups.collect()

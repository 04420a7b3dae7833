# An aggregate of an aggregate
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 10)
numbers = spark.range(0, 1000, numPartitions=3)
sizes = numbers.groupBy(numbers.id % 30).count().toDF("key", "size")
rows = sizes.groupBy("size").count().collect()

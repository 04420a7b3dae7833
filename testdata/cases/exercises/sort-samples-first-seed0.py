# What a sort starts
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 6)
numbers = spark.range(0, 200, numPartitions=3)
scores = numbers.selectExpr("id * 37 % 200 AS score")
rows = scores.orderBy("score").collect()

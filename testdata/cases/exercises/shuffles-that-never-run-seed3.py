# Arranged twice
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

numbers = spark.range(0, 1000, numPartitions=8)
arranged = numbers.orderBy("id", ascending=False)
rows = arranged.repartition(3, "id").collect()

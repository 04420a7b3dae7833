# Spread an uneven input
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

large = spark.range(0, 9000, numPartitions=1)
small = spark.range(9000, 10000, numPartitions=3)
even = large.union(small).repartition(8)
even.write.format("noop").mode("overwrite").save()

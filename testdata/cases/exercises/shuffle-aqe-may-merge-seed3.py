# May AQE merge this shuffle?
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

spark.conf.set("spark.sql.shuffle.partitions", 12)
numbers = spark.range(0, 600, numPartitions=5)
moved = numbers.repartition(6, "id")
moved.write.format("noop").mode("overwrite").save()

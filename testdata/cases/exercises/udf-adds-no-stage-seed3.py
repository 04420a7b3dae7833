# Does a UDF add a stage?
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 5)
digits = F.udf(lambda n: len(str(n)), "int")
numbers = spark.range(0, 900, numPartitions=3)
rows = numbers.groupBy(digits("id")).count().collect()

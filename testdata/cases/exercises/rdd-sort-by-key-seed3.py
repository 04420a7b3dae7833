# Is sortByKey lazy?
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

numbers = sc.parallelize(range(100), 3)
pairs = numbers.map(lambda n: (n * 37 % 100, n))
ordered = pairs.sortByKey(numPartitions=6)
rows = ordered.collect()

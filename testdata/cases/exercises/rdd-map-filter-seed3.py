# RDD: map and filter
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

numbers = sc.parallelize(range(1, 11), 10)
print(numbers.map(lambda x: x * 2).filter(lambda x: x > 10).collect())

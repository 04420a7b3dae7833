# Twelve small files
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[3]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[3]").getOrCreate()
sales = spark.read.parquet("data/sales")
rows = sales.select("qty").collect()

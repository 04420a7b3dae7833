# Repartition, then group
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

df = spark.read.option("header", True).csv("data/orders_csv")
counts = df.repartition(10, "customer_id").groupBy("customer_id").count()
counts.show()

# Two reads and no action
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

orders = spark.read.csv("data/orders_csv", header=True)
other = spark.read.json("data/visits_json")
orders.createOrReplaceTempView("orders")
total = spark.sql("SELECT count(*) FROM orders")

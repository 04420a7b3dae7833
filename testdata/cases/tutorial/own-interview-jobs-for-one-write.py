# Interview question: one write, so one job?
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("quiz").getOrCreate()
orders = spark.read.option("header", "true").option("inferSchema", "true").csv("data/orders_csv")
customers = spark.read.parquet("data/customers")
report = orders.filter(F.col("amt") > 200).join(customers, "customer_id").groupBy("city").agg(F.sum("amt").alias("total")).orderBy(F.desc("total"))
report.write.mode("overwrite").parquet("out/report")

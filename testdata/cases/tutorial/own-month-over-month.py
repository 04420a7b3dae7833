from pyspark.sql.functions import date_format, sum as spark_sum, lag, round as spark_round, col
from pyspark.sql.window import Window

orders = spark.read.load("data/orders")
monthly = orders.groupBy(date_format("order_date", "yyyy-MM").alias("month")).agg(spark_sum("amt").alias("revenue"))
w = Window.orderBy("month")
monthly.withColumn("growth", spark_round((col("revenue") - lag("revenue").over(w)) / lag("revenue").over(w) * 100, 1)).show()

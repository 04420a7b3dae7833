from pyspark.sql import Window
from pyspark.sql import functions as F

sales = spark.read.parquet("data/sales")
daily = sales.where(F.col("dt") >= "2026-01-03").groupBy("dt").agg(F.sum("qty").alias("qty"))
by_day = Window.orderBy("dt")
result = daily.withColumn("running", F.sum("qty").over(by_day)).withColumn("change", F.col("qty") - F.lag("qty").over(by_day))
result.explain(True)
result.show()

from pyspark.sql import Window
from pyspark.sql import functions as F

events = spark.read.parquet("data/events")
newest = Window.partitionBy("user_id").orderBy(F.col("event_ts").desc())
latest = events.withColumn("n", F.row_number().over(newest)).where("n = 1").drop("n")
result = latest.where("user_id < 6").select("user_id", "event_type")
result.explain(True)
result.show()

from pyspark.sql import functions as F

events = spark.read.parquet("data/events")
result = events.where(F.to_date("event_ts") == "2026-10-01").groupBy(F.hour("event_ts").alias("hour")).count().where("hour < 4").orderBy("hour")
result.explain(True)
result.show()

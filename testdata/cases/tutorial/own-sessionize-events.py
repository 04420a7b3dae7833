from pyspark.sql import functions as F
from pyspark.sql.window import Window

events = spark.read.parquet("data/events").filter("user_id < 3")
w = Window.partitionBy("user_id").orderBy("event_ts", "event_id")
gap = F.col("event_ts").cast("long") - F.lag("event_ts").over(w).cast("long")
sessions = events.withColumn("new", (F.coalesce(gap, F.lit(0)) > 7200).cast("int")).withColumn("session", F.sum("new").over(w))
sessions.groupBy("user_id").agg((F.max("session") + 1).alias("sessions")).orderBy("user_id").show()
events.groupBy(F.window("event_ts", "1 day")).count().orderBy("window").show(3, False)

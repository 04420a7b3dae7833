from pyspark.sql import Window
from pyspark.sql.functions import *

e = spark.read.parquet("data/events")
w = Window.partitionBy("user_id").orderBy("event_ts")
g = e.select("user_id", "event_type", "event_ts", lead("event_type").over(w).alias("next"), (lead("event_ts").over(w).cast("long") - unix_timestamp("event_ts")).alias("secs"))
g.where(col("next").isNotNull()).groupBy("event_type", "next").agg(round(avg("secs") / 60, 1).alias("mins"), count("*").alias("n")).orderBy("event_type").show()
print(g.orderBy("event_ts", "user_id").limit(3).toPandas())

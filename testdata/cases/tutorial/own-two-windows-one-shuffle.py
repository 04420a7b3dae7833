from pyspark.sql import Window as W, functions as F

events = spark.read.parquet("data/events")
by_time = W.partitionBy("user_id").orderBy("event_ts")
whole = W.partitionBy("user_id")
by_type = W.partitionBy("user_id", "event_type").orderBy(F.desc("event_id"))

out = (events
       .withColumn("previous", F.lag("event_type").over(by_time))
       .withColumn("total", F.count("*").over(whole))
       .withColumn("rn", F.row_number().over(by_type))
       .filter("rn = 1")
       .drop("rn", "age"))
out.explain()
out.orderBy("user_id", "event_type").show(4)

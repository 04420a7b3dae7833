from functools import reduce
from pyspark.sql import functions as F

events = spark.read.parquet("data/events")
bands = [(0, 25, "young"), (25, 45, "middle")]
label = reduce(lambda acc, b: acc.when(F.col("age").between(b[0], b[1] - 1), b[2]), bands, F).otherwise("older")
events.groupBy(label.alias("band")).agg(F.countDistinct("user_id").alias("users"), F.sum((F.col("event_type") == "click").cast("int")).alias("clicks")).orderBy(F.desc("users"), "band").show()

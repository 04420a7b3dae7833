from pyspark.sql import functions as F

readings_scattered = spark.read.parquet("data/readings_scattered")
result = readings_scattered.where(F.col("sensor").isin(list(range(3, 15))) & ~F.col("value").between(1, 99)).repartition(2, "sensor").groupBy("sensor").agg(F.max("value")).orderBy("sensor")
result.explain(True)
result.show()

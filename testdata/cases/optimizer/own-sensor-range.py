from pyspark.sql import functions as F

readings_sorted = spark.read.parquet("data/readings_sorted")
result = readings_sorted.select("sensor", (F.col("value") * 1.8 + 32).alias("f"), "reading_id").where(F.col("reading_id").between(4100, 4130)).where("f > 100")
result.explain(True)
result.show()

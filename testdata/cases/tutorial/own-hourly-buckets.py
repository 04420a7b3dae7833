from pyspark.sql import SparkSession
from pyspark.sql.functions import window, col, sum as _sum, to_timestamp

spark = SparkSession.builder.appName("meter").getOrCreate()
data = [("2024-03-01 09:05:00", 2), ("2024-03-01 09:50:00", 3), ("2024-03-01 10:10:00", 7), ("2024-03-01 12:00:00", 1)]
df = spark.createDataFrame(data, ["at", "kwh"]).withColumn("at", to_timestamp("at"))
df.groupBy(window("at", "1 hour")).agg(_sum("kwh").alias("kwh")) \
  .select(col("window.start"), col("window.end"), "kwh").orderBy("start").show(truncate=False)

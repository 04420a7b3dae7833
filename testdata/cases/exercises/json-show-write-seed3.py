# JSON: show and write
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

from pyspark.sql import functions as F

df = spark.read.json("data/visits_json")
avg_duration = df.groupBy("page").agg(F.avg("duration").alias("avg_duration"))
avg_duration.show(3)
avg_duration.write.mode("overwrite").parquet("out/avg_duration")

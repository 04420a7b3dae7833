from pyspark.sql import SparkSession
import pyspark.sql.functions as f

spark = SparkSession.builder.master("local[2]").appName("dpp").getOrCreate()
spark.range(600).select("id", (f.col("id") % 6).alias("depot")).coalesce(1) \
    .write.partitionBy("depot").mode("overwrite").saveAsTable("parcels")
spark.range(6).select(f.col("id").alias("depot"), (f.col("id") % 3).alias("zone")).coalesce(1) \
    .write.mode("overwrite").saveAsTable("depots")

q = spark.sql("SELECT p.id, d.zone FROM parcels p JOIN depots d ON p.depot = d.depot WHERE d.zone = 1")
q.explain()
print(q.count())
spark.sql("DROP TABLE parcels")
spark.sql("DROP TABLE depots")

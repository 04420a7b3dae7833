from pyspark.sql import functions as F

df = spark.createDataFrame([("q1", 1, 2), ("q2", 3, 4)], ["period", "north", "south"])
pairs = F.explode(F.array(*(F.struct(F.lit(c).alias("region"), F.col(c).alias("value")) for c in df.columns[1:]))).alias("kv")
df.select("period", pairs).select("period", "kv.region", "kv.value").groupBy("region").pivot("period").agg(F.first("value")).orderBy("region").show()

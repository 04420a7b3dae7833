from pyspark.sql.functions import *

df = spark.createDataFrame([(1700000000, "2023-11-15 08:30:00")], ["epoch", "text"])
df = df.select(from_unixtime("epoch").alias("a"), col("epoch").cast("timestamp").alias("b"), to_timestamp("text").alias("c"))
df.printSchema()
df.select(from_utc_timestamp("b", "Asia/Tokyo").alias("tokyo"), (unix_timestamp("c") - unix_timestamp("b")) / 60, (col("c") - col("b")).alias("gap")).show(truncate=False)
print(df.filter(col("c") < current_timestamp()).count())

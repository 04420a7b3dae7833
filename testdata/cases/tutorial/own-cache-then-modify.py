from pyspark.sql.functions import col

base = spark.read.parquet("data/orders").select("country", "amt").cache()
base.take(1)
base.count()
doubled = base.withColumn("amt", col("amt") * 2)
print(base.storageLevel, doubled.storageLevel, sep=" | ")
doubled.groupBy("country").max("amt").collect()
base.join(base.groupBy("country").avg("amt"), "country").where(col("amt") > col("avg(amt)")).count()

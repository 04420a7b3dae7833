import pyspark.sql.functions as F

orders = spark.read.parquet("data/orders")
pdf = orders.groupBy("country").agg(F.count("*").alias("n"), F.round(F.avg("amt"), 2).alias("mean")).orderBy("country").toPandas()
print(pdf)
print(pdf.shape, list(pdf["country"]))

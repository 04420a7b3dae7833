from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
a = orders.where("status = 'open'").groupBy("country").agg(F.count("*").alias("open"))
b = orders.where("status IS NULL").groupBy("country").agg(F.count("*").alias("unknown"))
result = a.join(b, "country", "full").na.fill(0).where("open > 50")
result.explain(True)
result.show()

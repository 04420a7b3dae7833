from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
wide = orders.where(F.col("amt") > 1000).groupBy("country").pivot("status", ["paid", "open"]).count()
result = wide.where("paid > 70").select("country", "paid")
result.explain(True)
result.show()

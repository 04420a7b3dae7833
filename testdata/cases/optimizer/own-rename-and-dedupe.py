from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
renamed = orders.withColumnRenamed("country", "market").drop("order_date", "product_id")
result = renamed.dropDuplicates(["market", "status"]).where(F.col("market") == "DE").select("market", "status")
result.explain(True)
result.show()

from pyspark.sql import functions as F

customers = spark.read.parquet("data/customers")
parts = customers.select("customer_id", F.split("name", "_").alias("parts"))
result = parts.select("customer_id", F.posexplode("parts")).where("pos = 1 AND customer_id < 4")
result.explain(True)
result.show()

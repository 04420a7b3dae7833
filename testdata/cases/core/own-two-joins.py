from pyspark.sql import functions as F

clicks = spark.read.parquet("data/clicks")
customers = spark.read.parquet("data/customers")
q = clicks.join(customers, "customer_id").filter(F.col("cost") > 500).groupBy("city").agg(F.sum("cost").alias("cost"))
print(sorted(q.collect()))
q.explain()

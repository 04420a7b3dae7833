from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 8)
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "6k")
clicks = spark.read.parquet("data/clicks")
totals = spark.read.parquet("data/orders").groupBy("customer_id").agg(F.sum("amt").alias("total"))
q = totals.join(clicks, "customer_id").groupBy("total").count()
print(len(q.collect()))
q.explain()

from pyspark.sql import functions as F

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
clicks = spark.read.parquet("data/clicks")
customers = spark.read.parquet("data/customers")
hot = [r["customer_id"] for r in clicks.groupBy("customer_id").count().filter("count > 1000").collect()]
print("hot keys:", hot)
is_hot = F.col("customer_id").isin(hot)
joined = clicks.filter(is_hot).join(F.broadcast(customers.filter(is_hot)), "customer_id").union(clicks.filter(~is_hot).join(customers, "customer_id"))
print(joined.count())

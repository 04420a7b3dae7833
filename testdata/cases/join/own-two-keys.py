from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 7)
orders = spark.read.parquet("data/orders")
totals = orders.groupBy("country", "product_id").agg(F.max("amt").alias("top"))
q = orders.join(totals, ["product_id", "country"]).where("amt = top")
print(q.count())
q.explain()
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
q = orders.join(totals, ["product_id", "country"]).where("amt = top").groupBy("product_id").count()
print(len(q.collect()))
q.explain()

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
spark.conf.set("spark.sql.shuffle.partitions", 6)
orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
for a, b in [(orders.repartition(3, "customer_id"), customers), (orders.repartition(9, "customer_id"), customers.repartition(4, "customer_id")), (orders.coalesce(1), customers.coalesce(1)), (orders.repartition("customer_id"), customers)]:
    q = a.join(b, "customer_id").select("amt", "city")
    print(len(q.collect()))
    q.explain()

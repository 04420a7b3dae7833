from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 9)
orders = spark.read.parquet("data/orders")
for df in [orders.repartition(8).coalesce(3), orders.coalesce(2).repartition(5), orders.repartition(4, "country").repartition("country"), orders.repartitionByRange("amt"), orders.groupBy("country").count().coalesce(2), orders.union(orders).coalesce(3), orders.repartition(3).union(orders.repartition(3))]:
    df.explain()
    print(df.count(), df.rdd.getNumPartitions())
orders.repartition(3).groupBy(F.spark_partition_id()).count().show()
orders.repartition(2).select("order_id").show(4)
print(orders.exceptAll(orders.filter("amt > 9")).count(), orders.intersectAll(orders.limit(0)).count())

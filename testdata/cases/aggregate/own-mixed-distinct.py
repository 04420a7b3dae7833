from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 3)
orders = spark.read.parquet("data/orders")
q = orders.groupBy("country").agg(F.countDistinct("product_id"), F.avg("amt"), F.max("status"))
q.show()
q.explain()
q = orders.groupBy((F.col("amt") / 1000).alias("k")).agg(F.countDistinct(F.col("amt") % 3)).agg(F.count("*"))
q.show()
q.explain()
q = orders.cube("country", "status").agg(F.sum_distinct("amt"), F.size(F.collect_set("product_id")))
q.explain("formatted")
q.show(4)

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.sql("SET spark.sql.shuffle.partitions = 10")
for text in ["/*+ COALESCE(2) */ * FROM orders", "/*+ REPARTITION(5, country) */ * FROM orders", "* FROM orders DISTRIBUTE BY country", "* FROM orders CLUSTER BY amt"]:
    print(spark.sql("SELECT " + text).rdd.getNumPartitions())

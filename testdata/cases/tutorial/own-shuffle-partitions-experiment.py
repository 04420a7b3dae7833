for n in (1, 8, 200):
    spark.conf.set("spark.sql.shuffle.partitions", str(n))
    counts = spark.read.parquet("data/events").groupBy("age").count()
    print(n, counts.rdd.getNumPartitions(), len(counts.collect()))

for size in ["128m", "8k", "2k"]:
    spark.conf.set("spark.sql.files.maxPartitionBytes", size)
    spark.conf.set("spark.sql.files.openCostInBytes", 0)
    df = spark.read.option("header", "true").csv("data/orders_csv")
    print(f"{size:>5}: {df.rdd.getNumPartitions()} partitions, {df.count():,} rows")

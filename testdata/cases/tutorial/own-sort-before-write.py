from pyspark.sql.functions import col, spark_partition_id, min, max, count

spark.conf.set("spark.sql.shuffle.partitions", 5)
laps = spark.range(0, 500, 1, 2).select((col("id") * 37 % 500).alias("lap"))
laps.orderBy("lap").write.mode("overwrite").csv("out/global")
laps.sortWithinPartitions("lap").write.mode("overwrite").csv("out/local")
ranged = laps.repartitionByRange(4, col("lap").desc())
ranged.explain()
ranged.groupBy(spark_partition_id().alias("pid")).agg(min("lap"), max("lap"), count("*")).orderBy("pid").show()

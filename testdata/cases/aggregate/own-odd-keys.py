from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 3)
d = spark.range(0, 30, 1, 3).selectExpr(
    "id", "element_at(array(0.0d, -0.0d, double('nan'), null, 1.5d), cast(id % 5 + 1 as int)) x",
    "array(id % 2, id % 3) a", "named_struct('p', id % 2, 'q', string(id % 3)) s", "cast(id % 4 as decimal(30,3)) w", "map('k', id) m")
d.groupBy("x").count().show()
d.groupBy("a", "w").agg(F.max("s"), F.first("id")).show()
d.groupBy(F.array("x").alias("xs")).count().show()
d.rollup("x", "w").count().show(40)
print(d.select("x", "id").join(d.selectExpr("x", "id j").filter("j < 6").hint("shuffle_hash"), "x", "full").collect())
print(d.select("s", "id").join(d.selectExpr("s", "id j").filter("j < 8").hint("merge"), "s", "right").collect())
d.repartition(4).select("id", F.spark_partition_id()).show(30)
d.orderBy(F.desc("x"), "a", F.desc("s"), "id").select("id").rdd.glom().map(len).collect()
spark.range(0, 3000, 1, 2).groupBy((F.col("id") % 300).alias("k")).agg(F.collect_list("id"), F.size(F.collect_set("id"))).show(5, False)
spark.range(0, 20000, 1, 2).groupBy((F.col("id") * 31 % 5000).alias("k")).count().show(8)

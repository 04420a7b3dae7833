from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", "4")
edges = spark.createDataFrame([(1, 2), (2, 3), (3, 4), (7, 8)], ["src", "dst"])
reached = spark.createDataFrame([(1,)], ["node"])
size = 0
while reached.count() > size:
    size = reached.count()
    step = reached.join(F.broadcast(edges), reached.node == edges.src).select(F.col("dst").alias("node"))
    reached = reached.union(step).distinct().localCheckpoint()
reached.explain()
print(sorted(r.node for r in reached.collect()))

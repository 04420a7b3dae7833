from pyspark.sql import functions as F

df = spark.createDataFrame([("a", "x", 1), ("a", "y", 2), ("b", "x", 3), ("a", "x", 4)], ["k", "tag", "n"])
df.groupBy("k").agg(F.collect_set("tag").alias("tags"), F.concat_ws(",", F.collect_list("n")).alias("ns")).show()
df.groupBy("k").agg(F.max(F.struct("n", "tag")).alias("m")).select("k", "m.tag").show()
print([r["k"] for r in df.select("k").distinct().collect()])
print(dict(df.groupBy("tag").sum("n").collect()))
print(df.rdd.map(lambda r: (r.k, r.n)).groupByKey().mapValues(sum).collectAsMap())

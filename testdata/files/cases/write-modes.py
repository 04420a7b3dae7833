import os


def names(folder):
    print(sorted(n if "part" not in n else n[: n.index("part") + 10] + n[n.index("part") + 47 :] for n in os.listdir(folder)))


df = spark.range(0, 10, 1, 2).selectExpr("id", "element_at(array('a/b', '', null), cast(id % 3 + 1 as int)) as p")
df.write.option("maxRecordsPerFile", 3).parquet("out/t")
names("out/t")
df.write.mode("append").parquet("out/t")
df.write.mode("ignore").parquet("out/t")
print(spark.read.parquet("out/t").count())
df.write.mode("overwrite").partitionBy("p").json("out/t")
names("out/t")
names("out/t/p=a%2Fb")
df.filter("id = 0").write.mode("overwrite").option("partitionOverwriteMode", "dynamic").partitionBy("p").json("out/t")
print(sorted(spark.read.json("out/t").collect()))
df.filter("id < 0").write.csv("out/none", header=True)
names("out/none")
spark.range(0, 40, 1, 40).write.csv("out/many")
print(spark.read.csv("out/many", inferSchema=True).count())
df.select("id").write.parquet("out/m/v=1")
df.select("p").write.parquet("out/m/v=2.5")
print(spark.read.parquet("out/m").dtypes, spark.read.option("mergeSchema", True).parquet("out/m").dtypes)
df.write.format("noop").mode("overwrite").save()
df.write.csv("out/t")

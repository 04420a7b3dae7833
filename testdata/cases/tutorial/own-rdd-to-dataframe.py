from pyspark.sql import Row

rdd = spark.sparkContext.parallelize([("Finance", 10), ("Marketing", 20), ("Sales", 30), ("IT", 40)])
df = rdd.toDF()
df.printSchema()
df2 = rdd.toDF(["dept", "id"])
df2.show(truncate=False)
Dept = Row("name", "id")
df3 = spark.createDataFrame(rdd.map(lambda p: Dept(*p)))
print(df3.collect())
names = df2.rdd.map(lambda r: r.dept.upper()).collect()
print(names)
print(df2.select("id").rdd.flatMap(lambda x: x).collect())
df2.rdd.map(lambda x: (x["dept"], x[1] * 2)).toDF(["d", "twice"]).show()

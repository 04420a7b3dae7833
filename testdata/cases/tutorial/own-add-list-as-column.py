from pyspark.sql import functions as F, Window

df = spark.createDataFrame([("Dog", "Cat"), ("Cat", "Dog"), ("Mouse", "Cat")], ["Animal", "Enemy"])
rating = [5, 4, 1]
b = spark.createDataFrame([(l,) for l in rating], ["Rating"])
idx = F.row_number().over(Window.orderBy(F.monotonically_increasing_id()))
df.withColumn("i", idx).join(b.withColumn("i", idx), "i").drop("i").show()
df.rdd.zip(sc.parallelize(rating, df.rdd.getNumPartitions())).map(lambda p: tuple(p[0]) + (p[1],)).toDF(df.columns + ["Rating"]).show()

from pyspark.sql.functions import col

df = spark.createDataFrame([(i, i * 37 % 11) for i in range(40)], ["id", "score"])
ordered = df.orderBy(col("score").desc(), col("id"))
ordered.explain()
rows = ordered.collect()
print(rows[:3])
ordered.show(3)

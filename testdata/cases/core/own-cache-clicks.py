df = spark.read.parquet("data/clicks").filter("cost > 900").cache()
df.show(3)
print(df.count())
df.select("cost").explain()

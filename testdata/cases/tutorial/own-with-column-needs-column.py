df = spark.createDataFrame([("x", 1)], ("k", "v"))
df.select(df.columns[::-1]).show()
df[df.v > 0][["k"]].show()
df.withColumn("const", 10).show()

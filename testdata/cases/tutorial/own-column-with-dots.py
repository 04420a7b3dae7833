df = spark.createDataFrame([(1, 2)], ["a.b", "c d"])
df.select("`a.b`", df["c d"]).show()
df.withColumnRenamed("a.b", "a_b").filter("`c d` = 2").show()
df.select("a.b").show()

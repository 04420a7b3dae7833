from pyspark.sql.functions import min, max

df = spark.createDataFrame([(1,), (2,), (4,), (7,)], "n: int")
lo, hi = df.select(min("n"), max("n")).first()
spark.range(lo, hi + 1).subtract(df).orderBy("id").show()

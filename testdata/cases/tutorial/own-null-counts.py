from pyspark.sql.functions import col, count, isnan, when

df = spark.createDataFrame([("a", None, 1.5), (None, 3, float("nan")), ("", 4, None), ("d", 5, 2.0)], ["tag", "qty", "weight"])
df.select([count(when(isnan(c) | col(c).isNull(), c)).alias(c) for c in df.columns]).show()
print({c: df.filter(df[c].isNull()).count() for c in df.columns})
df.na.fill(0).na.fill("unknown", ["tag"]).show()
df.na.drop(how="any").show()
df.na.drop(thresh=2, subset=["qty", "weight"]).show()
df.replace("", None).show()

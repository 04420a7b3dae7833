from pyspark.sql.functions import col

df = spark.range(100).filter(col("id") > 10).filter(col("id") < 20).select((col("id") + 1 + 2).alias("n"))
plan = df._jdf.queryExecution().executedPlan().toString()
print("shuffles" if "Exchange" in plan else "no shuffle")
print("estimated bytes:", df._jdf.queryExecution().optimizedPlan().stats().sizeInBytes())
print(df.count())

from pyspark.sql import functions as F

df = spark.read.csv("data/employees.csv", inferSchema=True, header=True).withColumn("src", F.lit("hr")).withColumn("empty", F.lit(None).cast("string"))
stats = df.agg(*[F.approx_count_distinct(c).alias(c) for c in df.columns]).first().asDict()
drop = [k for k, v in stats.items() if v <= 1]
print(drop)
numeric = [f.name for f in df.schema.fields if f.dataType.typeName() in ("integer", "double")]
df.drop(*drop).select(numeric).summary().show()
print(df.select([(1 - F.count(c) / F.count("*")).alias(c) for c in numeric]).toPandas().T)

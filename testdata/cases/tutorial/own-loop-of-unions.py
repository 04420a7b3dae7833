from pyspark.sql.functions import lit

result = None
for year in range(2020, 2024):
    part = spark.range(3).withColumn("year", lit(year))
    result = part if result is None else result.union(part)
print(result.rdd.getNumPartitions())
result.show(4)
print(result.head(1), bool(result.head(1)), result.limit(0).count())
result.groupBy().pivot("year").count().show()

from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 2)


def digest(rows):
    total = 0
    for row in rows:
        total = (total * 31 + row["first"]) % 1000003
    return len(rows), total


ids = spark.range(0, 6000, 1, 2)
for keys in [["id % 40 / 10"], ["cast(id % 30 / 4 as float)"], ["concat('usér_', id)"], ["id % 70", "string(id % 83)"], ["cast(id * 977 as decimal(25,2))"]]:
    print(digest(ids.groupBy(*[F.expr(k) for k in keys]).agg(F.min("id").alias("first")).collect()))
print(digest(spark.range(0, 160000, 1, 2).groupBy(F.hash("id")).agg(F.min("id").alias("first")).collect()))

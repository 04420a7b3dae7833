from pyspark.sql import Window
from pyspark.sql import functions as F

df = spark.createDataFrame([(1, "a@x.com"), (2, "b@x.com"), (3, "a@x.com"), (4, "A@x.com"), (4, "A@x.com")], ["id", "email"])
print("Distinct count: " + str(df.distinct().count()))
df.groupBy(F.lower("email").alias("email")).count().where(F.col("count") > 1).show()
df.withColumn("dupes", F.count("*").over(Window.partitionBy("email"))).filter("dupes > 1").orderBy("id").show()
df.join(df.groupBy("email").agg(F.min("id").alias("id")), ["id", "email"], "leftanti").show()

from pyspark.sql import Window
import pyspark.sql.functions as fn

df = spark.createDataFrame([(1, "a@x.io", "2024-01-01"), (2, "b@x.io", "2024-01-02"), (3, "a@x.io", "2024-02-01"), (4, "c@x.io", "2024-01-05")], ["id", "email", "seen"])
df.groupBy("email").count().filter("count > 1").show()
df.join(df.groupBy("email").agg(fn.max("seen").alias("seen")), on=["email", "seen"], how="leftsemi").sort("id").show()
df.withColumn("dups", fn.count("*").over(Window.partitionBy("email"))).where("dups > 1").drop("dups").show()
if df.count() > df.dropDuplicates(["email"]).count():
    raise ValueError("Data has duplicates")

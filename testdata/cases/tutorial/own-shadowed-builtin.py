from pyspark.sql.functions import *

df = spark.createDataFrame([(1, 2, 3), (4, 5, 6)], ["a", "b", "c"])
df.withColumn("top", greatest(*df.columns)).withColumn("all", expr("+".join(df.columns))).show()
df.withColumn("total", sum(df[c] for c in df.columns)).show()

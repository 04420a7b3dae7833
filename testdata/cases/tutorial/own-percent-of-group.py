import pyspark.sql.functions as F
from pyspark.sql import Window

df = spark.read.parquet("data/orders").groupBy("country", "status").count()
df.withColumn("pct", F.format_number(F.col("count") * 100 / F.sum("count").over(Window.partitionBy("country")), 1)).orderBy("country", "status").show(6)
df.withColumn("all", F.sum("count").over(Window.partitionBy())).agg(F.max("all")).show()

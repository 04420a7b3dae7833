import sys
from pyspark.sql import Window
from pyspark.sql.functions import last, col, coalesce, lit

df = spark.createDataFrame([("s1", 1, 20.5), ("s1", 2, None), ("s1", 3, None), ("s2", 1, None), ("s2", 2, 7.0)], ["sensor", "t", "v"])
w = Window.partitionBy("sensor").orderBy("t").rowsBetween(-sys.maxsize, 0)
df.withColumn("filled", last("v", ignorenulls=True).over(w)).show()
means = df.agg({"v": "mean"}).first().asDict()
print(means)
df.select([coalesce(col("v"), lit(means["avg(v)"])).alias("v")]).show()

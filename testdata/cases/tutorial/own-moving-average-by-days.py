from pyspark.sql import functions as F
from pyspark.sql.window import Window

days = lambda n: n * 86400
daily = spark.read.parquet("data/sales").groupBy("dt").sum("qty").toDF("dt", "qty")
w = Window.orderBy(F.col("dt").cast("timestamp").cast("long")).rangeBetween(-days(2), 0)
daily.withColumn("avg3", F.round(F.avg("qty").over(w), 2)).show(5)

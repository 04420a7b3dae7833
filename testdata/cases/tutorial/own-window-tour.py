from pyspark.sql.window import Window
from pyspark.sql import functions as F

df = spark.createDataFrame([("Jo", "Sales", 3000), ("Mia", "Sales", 4600), ("Rob", "Sales", 4100), ("Mar", "Finance", 3000), ("Sam", "Sales", 4100), ("Sco", "Finance", 3300), ("Jef", "Marketing", 3000)], "name string, dept string, salary int")
w = Window.partitionBy("dept").orderBy("salary")
df.withColumn("rank", F.rank().over(w)).withColumn("dense", F.dense_rank().over(w)).withColumn("pct", F.percent_rank().over(w)).withColumn("tile", F.ntile(2).over(w)).show()
df.withColumn("lag", F.lag("salary", 2).over(w)).withColumn("lead", F.lead("salary", 1, 0).over(w)).withColumn("cume", F.cume_dist().over(w)).show()
running = w.rowsBetween(Window.unboundedPreceding, Window.currentRow)
df.select("*", F.sum("salary").over(running).alias("running"), F.avg("salary").over(w.rowsBetween(-1, 1))).show()

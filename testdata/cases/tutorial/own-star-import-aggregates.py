from pyspark.sql.functions import *
from pyspark.sql.types import *

rows = [("Jo", "Sales", 3000), ("Mia", "Sales", 4600), ("Rob", "Sales", 4100), ("Mar", "Finance", 3000), ("Jo", "Sales", 3000), ("Sco", "Finance", 3300), ("Jef", "Marketing", 3000)]
df = spark.createDataFrame(rows, ["name", "dept", "salary"])
print("approx: " + str(df.select(approx_count_distinct("salary")).collect()[0][0]))
print("avg: " + str(df.select(avg("salary")).collect()[0][0]))
df.select(collect_list("salary")).show(truncate=False)
df.select(countDistinct("dept", "salary")).show(truncate=False)
df.select(first("salary"), last("salary"), min("salary"), max("salary"), mean("salary")).show()
df.select(round(stddev("salary"), 2), round(var_pop("salary"), 2), sum_distinct(col("salary"))).show(truncate=False)
df.groupBy("dept").agg(sum("salary").alias("total"), count("*").alias("n")).where(col("total") >= 5000).sort(desc("total")).show()

from pyspark.sql.window import Window
from pyspark.sql.functions import col, row_number, rank, dense_rank

emp = spark.read.format("csv").option("header", True).option("inferSchema", True).load("data/employees.csv").dropna(subset=["dept", "salary"])
windowSpec = Window.partitionBy("dept").orderBy(col("salary").desc())
ranked = emp.select("name", "dept", "salary", rank().over(windowSpec).alias("rank"), dense_rank().over(windowSpec).alias("dense_rank"))
ranked.orderBy("dept", "rank", "name").show()
ranked.filter(col("dense_rank") == 2).show()

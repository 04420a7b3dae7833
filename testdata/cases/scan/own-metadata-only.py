from pyspark.sql import functions as F

sales = spark.read.parquet("data/sales")
print(sales.select("dt").distinct().count())
print(sales.agg(F.max("dt")).collect())
print(sales.filter("dt = '2030-01-01'").count())
print(sales.filter("dt = '2030-01-01'").collect())
sales.filter("dt = '2030-01-01'").show()
print(sales.filter("dt = '2030-01-01'").groupBy("qty").count().collect())
sales.filter("dt = '2030-01-01'").write.mode("overwrite").parquet("out/none")
print(sales.filter("dt = '2030-01-01'").orderBy("qty").collect())

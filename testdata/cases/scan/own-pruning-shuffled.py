from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 4)
sales = spark.read.parquet("data/sales")
dates = spark.read.parquet("data/dates").filter("weekday = 'Sat'")
q = sales.join(dates.hint("merge"), "dt").agg(F.sum("qty"))
q.explain()
print(q.collect())
q.explain()
q = dates.join(sales, "dt", "left").groupBy("dt").count()
print(sorted(q.collect()))
print(sales.join(dates, "dt", "left_semi").count())

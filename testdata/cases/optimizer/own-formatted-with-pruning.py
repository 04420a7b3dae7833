from pyspark.sql import Window, functions as F

dates = spark.read.parquet("data/dates")
orders = spark.read.parquet("data/orders")
sales = spark.read.parquet("data/sales")
q = sales.join(dates.filter("year = 2026"), "dt").withColumn("r", F.rank().over(Window.partitionBy("dt").orderBy("qty"))).filter("r < 3").rollup("dt").agg(F.collect_list("qty")).orderBy("dt").limit(4)
q.explain("formatted")
orders.select(F.udf(lambda x: x)("amt")).sample(0.5, 1).coalesce(2).cache().union(spark.range(3).selectExpr("string(id)")).explain("formatted")

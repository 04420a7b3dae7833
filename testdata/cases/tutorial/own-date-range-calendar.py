from pyspark.sql import functions as F

calendar = spark.sql("SELECT explode(sequence(to_date('2026-01-01'), to_date('2026-01-08'), interval 1 day)) AS dt")
sales = spark.read.parquet("data/sales").groupBy("dt").agg(F.sum("qty").alias("qty"))
calendar.join(sales, "dt", "left").fillna(0).withColumn("day", F.date_format("dt", "EEE")).orderBy("dt").show()

from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders").where(F.col("country").isin(["AE", "US"]))
orders.cube("country", "status").agg(F.sum("amt").alias("amt"), F.grouping_id().alias("level")).orderBy("level", "country", "status").show()
total = orders.agg(F.sum("amt")).head()[0]
orders.groupBy("country").agg((F.sum("amt") / total * 100).cast("decimal(5,2)").alias("share")).orderBy(F.col("share").desc()).show()

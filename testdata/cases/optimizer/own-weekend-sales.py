from pyspark.sql import functions as F

products = spark.read.parquet("data/products")
sales = spark.read.parquet("data/sales")
dates = spark.read.parquet("data/dates")
weekend = dates.where(F.col("weekday").isin("Sat", "Sun"))
result = sales.join(weekend, "dt").join(products, "product_id").groupBy("category").agg(F.sum("qty").alias("qty"))
result.explain(True)
result.show()

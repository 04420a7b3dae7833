from pyspark.sql import functions as F

customers = spark.read.parquet("data/customers")
products = spark.read.parquet("data/products")
a = customers.select(F.col("name").alias("label"), F.lit("customer").alias("kind"))
b = products.select(F.lit("product").alias("kind"), F.col("category").alias("label"))
result = a.unionByName(b).distinct().groupBy("kind").count()
result.explain(True)
result.show()

from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
label = F.udf(lambda n: "many" if n > 300 else "few")
result = orders.groupBy("country").count().withColumn("size", label("count")).where("country != 'BR'")
result.explain(True)
result.show()

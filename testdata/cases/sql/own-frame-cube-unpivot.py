from pyspark.sql import Window
from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
customers = spark.read.parquet("data/customers")
q = orders.cube("country", F.year("order_date").alias("y")).agg(F.grouping_id(), F.count("*")).orderBy("country", "y").limit(4)
q.explain(True)
q.show()
q = orders.filter("order_id < 2").unpivot("order_id", ["amt", "product_id"], "what", "value")
q.explain(True)
q.show()

from pyspark.sql import functions as F

products = spark.read.parquet("data/products")
customers = spark.read.parquet("data/customers")
on = products.price < customers.customer_id
for how in ["full", "left_semi", "left_anti", "right"]:
    q = F.broadcast(products).join(customers, on, how)
    q.explain()
    print(len(q.collect()))
print(F.broadcast(products).join(customers, on, "left").count())

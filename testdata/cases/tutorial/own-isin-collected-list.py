from pyspark.sql.functions import col

customers = spark.read.parquet("data/customers")
orders = spark.read.parquet("data/orders")
ids = customers.filter(col("city") == "Berlin").select("customer_id").rdd.flatMap(lambda x: x).collect()
print(len(ids))
a = orders.filter(col("customer_id").isin(ids))
b = orders.join(customers.filter("city = 'Berlin'"), "customer_id", "leftsemi")
a.explain()
print(a.count() == b.count())
cities = customers.select("city").distinct().toPandas()["city"].sort_values().tolist()
print(cities)

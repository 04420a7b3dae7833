df = spark.read.parquet("data/products")
categories = [row.category for row in df.select("category").distinct().collect()]
print(sorted(categories))
prices = df.select("price").rdd.flatMap(lambda x: x).collect()
print(len(prices), max(prices))
lookup = df.select("product_id", "category").toPandas().set_index("product_id")["category"].to_dict()
print(lookup[3])
print(df.agg({"price": "max"}).collect()[0]["max(price)"])

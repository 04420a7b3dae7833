from pyspark.sql.functions import countDistinct, col

orders = spark.read.parquet("data/orders")
products = spark.read.parquet("data/products").filter(col("category") == "books")
total = products.count()
bought = orders.join(products, "product_id", "left_semi").groupBy("customer_id").agg(countDistinct("product_id").alias("n"))
print(total)
bought.filter(col("n") >= total - 1).orderBy("customer_id").show(5)

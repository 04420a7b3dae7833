df = spark.read.csv("data/orders_csv", header=True)
df.groupBy("customer_id").count().show(45)
print(df.repartition(3).count())

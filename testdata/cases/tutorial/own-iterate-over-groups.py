orders = spark.read.parquet("data/orders")
countries = sorted(row.country for row in orders.select("country").distinct().collect())
for country in countries[:2]:
    subset = orders.where(orders.country == country)
    print("{:<4}{:>6}".format(country, subset.count()))
    subset.coalesce(1).write.mode("overwrite").json("out/" + country)

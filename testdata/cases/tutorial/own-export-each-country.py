from pyspark.sql.functions import *

orders = spark.read.parquet("data/orders")
countries = sorted(r.country for r in orders.select("country").distinct().collect())
print(len(countries), "countries")
for country in countries[:3]:
    part = orders.where(col("country") == country)
    part.write.mode("overwrite").json(f"out/by_country/{country}")
    print(country, part.count())

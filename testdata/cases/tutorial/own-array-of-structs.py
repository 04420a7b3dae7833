from pyspark.sql import Row
from pyspark.sql import functions as F

df = spark.createDataFrame([Row(order=1, items=[Row(sku="a", qty=2), Row(sku="b", qty=1)]), Row(order=2, items=[Row(sku="a", qty=5)])])
df.select("order", "items.sku", df["items"][0].qty).show()
df.selectExpr("order", "inline(items)").groupBy("sku").agg(F.sum("qty"), F.map_from_entries(F.collect_list(F.struct("order", "qty"))).alias("by")).show(truncate=False)
print(df.first().asDict(True))

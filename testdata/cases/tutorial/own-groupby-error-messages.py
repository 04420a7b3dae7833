from pyspark.sql import functions as F

df = spark.read.parquet("data/orders")
attempts = {
    "select after groupBy": lambda: df.groupBy("country").select("amt"),
    "missing agg": lambda: df.select("country", F.sum("amt")).show(),
    "and": lambda: df.filter((df.amt > 1) and (df.amt < 5)),
    "precedence": lambda: df.filter(df.amt > 1 & df.amt < 5),
    "union": lambda: df.union(df.select("amt")),
    "call": lambda: df.amt.upper(),
    "show returns none": lambda: df.limit(1).select("amt").show().count(),
}
for label, attempt in attempts.items():
    try:
        attempt()
    except Exception as e:
        print(label, "->", type(e).__name__)
df.groupBy("contry").count()

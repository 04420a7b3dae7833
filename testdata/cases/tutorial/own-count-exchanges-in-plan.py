import io
from contextlib import redirect_stdout
from pyspark.sql import functions as F

def shuffles(df):
    with redirect_stdout(io.StringIO()) as text:
        df.explain()
    return text.getvalue().count("Exchange hashpartitioning")

orders = spark.read.parquet("data/orders")
twice = orders.groupBy("country", "status").agg(F.sum("amt").alias("amt")).groupBy("country").agg(F.max("amt"))
once = orders.repartition("country").groupBy("country", "status").agg(F.sum("amt").alias("amt")).groupBy("country").agg(F.max("amt"))
print(shuffles(twice), shuffles(once))
print(len(twice.collect()), len(once.collect()))

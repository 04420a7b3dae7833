from pyspark.sql import functions as F

calls = sc.accumulator(0)

@F.udf("int")
def traced(x):
    calls.add(1)
    return x + 1

df = spark.range(8).select(traced("id").alias("y")).filter("y > 2")
print("before:", calls.value)
df.collect()
print("after collect:", calls.value)
df.count()
print("after count:", calls.value)

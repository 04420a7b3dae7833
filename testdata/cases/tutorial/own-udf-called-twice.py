from pyspark.sql.functions import udf, col
from pyspark.sql.types import IntegerType

calls = sc.accumulator(0)

def slow_square(n):
    calls.add(1)
    return n * n

square = udf(slow_square, IntegerType())
df = spark.range(20).withColumn("sq", square("id")).filter(col("sq") > 100)
df.explain()
df.collect()
print("calls:", calls.value)

once = udf(slow_square, IntegerType()).asNondeterministic()
df2 = spark.range(20).withColumn("sq", once("id")).filter(col("sq") > 100)
df2.explain()
df2.collect()
print("calls:", calls.value)

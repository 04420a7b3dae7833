from pyspark.sql.functions import udf
from pyspark.sql.types import FloatType, IntegerType, StructType, StructField, StringType

df = spark.createDataFrame([(1, -1.5), (2, 0.5)], ["n", "x"])
square = lambda v: v ** 2
df.select(udf(square, IntegerType())("n").alias("ii"), udf(square, IntegerType())("x").alias("fi"), udf(square, FloatType())("n").alias("if"), udf(square, FloatType())("x").alias("ff"), udf(square)("x")).show()
pair = udf(lambda n: (n, "abc"[n]), StructType([StructField("num", IntegerType()), StructField("letter", StringType())]))
df.withColumn("p", pair("n")).select("p.*").show()
def above(limit):
    return udf(lambda v: v > limit, "boolean")
print(df.filter(above(0)(df.x)).count())

import unittest
from pyspark.sql import SparkSession
from pyspark.sql.functions import col, regexp_replace

def remove_extra_spaces(df, name):
    return df.withColumn(name, regexp_replace(col(name), "\\s+", " "))

spark = SparkSession.builder.appName("Testing PySpark Example").getOrCreate()
original = spark.createDataFrame([{"name": "John    D.", "age": 30}, {"name": "Eve   A.", "age": 28}])
expected = spark.createDataFrame([{"name": "John D.", "age": 30}, {"name": "Eve A.", "age": 28}])
got = remove_extra_spaces(original, "name")
assert got.schema == expected.schema
assert sorted(got.collect()) == sorted(expected.collect())
print("ok")

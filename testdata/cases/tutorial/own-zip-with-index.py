from pyspark.sql.types import LongType, StructField, StructType
from pyspark.sql.functions import monotonically_increasing_id, spark_partition_id

df = spark.createDataFrame([("a",), ("b",), ("c",), ("d",), ("e",)], ["letter"])
df.withColumn("id", monotonically_increasing_id()).withColumn("part", spark_partition_id()).show()
schema = StructType(df.schema.fields + [StructField("index", LongType(), False)])
indexed = df.rdd.zipWithIndex().map(lambda pair: tuple(pair[0]) + (pair[1],))
spark.createDataFrame(indexed, schema).show()

from pyspark.sql.types import StructType, StructField, StringType, LongType

rows = [("a", None), ("b", None)]
try:
    spark.createDataFrame(rows, ["k", "v"])
except ValueError as error:
    print(error)
try:
    spark.createDataFrame(["a", "b"], ["k"])
except Exception as error:
    print(type(error).__name__, error)
spark.createDataFrame(rows, StructType([StructField("k", StringType()), StructField("v", LongType())])).show()
spark.createDataFrame([(1,), (2.5,)], ["n"]).show()

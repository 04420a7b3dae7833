from pyspark.sql.types import *

schema = StructType([StructField("item", StringType()), StructField("price", DoubleType())])
empty = spark.createDataFrame([], schema)
empty.show()
print(empty.count(), empty.rdd.isEmpty())
spark.createDataFrame(spark.sparkContext.emptyRDD(), schema).printSchema()
spark.createDataFrame([1, 2, 3], IntegerType()).show()
spark.createDataFrame([("pen", 2.5), ("ink", 4)], schema).show()

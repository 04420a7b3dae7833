from pyspark.sql import SparkSession
from pyspark.sql.types import StructType, StructField, StringType, IntegerType
from pyspark.sql.functions import col, struct, when

spark = SparkSession.builder.master("local[1]").appName("nested").getOrCreate()
data = [(("Ada", "", "Stone"), "361", "F", 3100), (("Bram", "K", ""), "402", "M", 4300), (("Cleo", None, "Vale"), "", "F", -1)]
schema = StructType([
    StructField("name", StructType([StructField("first", StringType(), True), StructField("middle", StringType(), True), StructField("last", StringType(), True)])),
    StructField("id", StringType(), True), StructField("gender", StringType(), True), StructField("salary", IntegerType(), True)])
df = spark.createDataFrame(data=data, schema=schema)
df.printSchema()
df.show(truncate=False)
df.select("name.*").show()
out = df.withColumn("info", struct(col("id").alias("ident"), when(col("salary") < 2000, "low").when(col("salary") < 4000, "mid").otherwise("high").alias("grade"))).drop("id", "salary")
out.printSchema()
out.show(truncate=False)
print(df.schema.json())
print(df.schema.fieldNames(), df.schema["salary"].dataType)

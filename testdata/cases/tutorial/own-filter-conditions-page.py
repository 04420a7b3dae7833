from pyspark.sql import SparkSession
from pyspark.sql.types import StructType, StructField, StringType, ArrayType
from pyspark.sql.functions import col, array_contains

spark = SparkSession.builder.appName("filters").getOrCreate()
data = [(("Tom", "Hale"), ["Java", "Scala"], "OH", "M"), (("Anna", "Rose"), ["Spark", "Java"], "NY", "F"),
        (("Julia", "Wills"), ["CSharp", "VB"], "OH", "F"), (("Mike", "Rose"), ["Python", "VB"], "DE", "M")]
schema = StructType([
    StructField("name", StructType([StructField("first", StringType(), True), StructField("last", StringType(), True)])),
    StructField("languages", ArrayType(StringType()), True),
    StructField("state", StringType(), True),
    StructField("gender", StringType(), True)])
df = spark.createDataFrame(data=data, schema=schema)
df.filter(df.state != "OH").show(truncate=False)
df.filter("gender <> 'M'").show()
df.filter((df.state == "OH") & (df.gender == "M")).show(truncate=False)
df.filter(df.state.isin(["OH", "DE"]) == False).show()
df.filter(array_contains(df.languages, "Java")).show(truncate=False)
df.filter(col("name.last").rlike("(?i)^rose$")).show()

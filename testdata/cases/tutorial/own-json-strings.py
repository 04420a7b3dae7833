from pyspark.sql.functions import col, from_json, to_json, get_json_object, json_tuple, struct
from pyspark.sql.types import MapType, StringType, StructType

text = """{"Zip":704,"Kind":"STANDARD","City":"PARC","State":"PR"}"""
df = spark.createDataFrame([(1, text)], ["id", "value"])
df.withColumn("value", from_json(df.value, MapType(StringType(), StringType()))).show(truncate=False)
schema = StructType().add("Zip", "integer").add("City", StringType())
parsed = df.select("id", from_json("value", schema).alias("j")).select("id", "j.*")
parsed.printSchema()
parsed.select(to_json(struct("*")).alias("again")).show(truncate=False)
df.select(col("id"), json_tuple(col("value"), "Zip", "City")).toDF("id", "Zip", "City").show()
df.select(get_json_object(col("value"), "$.Kind").alias("Kind")).show()

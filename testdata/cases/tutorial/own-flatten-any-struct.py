from pyspark.sql.functions import col, explode_outer
from pyspark.sql.types import StructType, ArrayType

df = spark.createDataFrame([(1, ("Oslo", (59.9, 10.7)), [("pen", 2), ("ink", 1)])], "id int, place struct<city:string, at:struct<lat:double, lon:double>>, items array<struct<sku:string, n:int>>")

def flatten(df):
    while True:
        nested = {f.name: f.dataType for f in df.schema.fields if isinstance(f.dataType, (StructType, ArrayType))}
        if not nested:
            return df
        name, kind = next(iter(nested.items()))
        if type(kind) == StructType:
            df = df.select("*", *[col(f"{name}.{k.name}").alias(f"{name}_{k.name}") for k in kind]).drop(name)
        else:
            df = df.withColumn(name, explode_outer(name))

flat = flatten(df)
print(flat.dtypes)
flat.show()
df.withColumn("place", col("place").withField("city", col("place.city").substr(1, 2))).select("place").show(truncate=False)

from pyspark.sql.functions import col, udf
from pyspark.sql.types import StringType, ArrayType, IntegerType

df = spark.createDataFrame([("1", "john jones"), ("2", "tracey smith"), ("3", None)], ["Seqno", "Name"])

def convertCase(text):
    return " ".join(w[0:1].upper() + w[1:] for w in text.split(" "))

convertUDF = udf(lambda z: convertCase(z) if z is not None else "", StringType())
df.select(col("Seqno"), convertUDF(col("Name"))).show(truncate=False)

@udf(returnType=ArrayType(IntegerType()))
def lengths(s):
    return [len(w) for w in (s or "").split()]

df.withColumn("lens", lengths("Name")).show()
spark.udf.register("convertUDF", convertCase, StringType())
df.createOrReplaceTempView("NAMES")
spark.sql("select Seqno, convertUDF(Name) as Name from NAMES where Name is not null").show(truncate=False)
df.select(udf(convertCase)("Name")).show()

import pandas as pd
from pyspark.sql.functions import pandas_udf, col

pdf = pd.DataFrame({"name": ["Scott", "Jeff", "Ann"], "age": [50, 45, 34], "score": [1.5, 2.25, -3.0]})
print(pdf)
df = spark.createDataFrame(pdf)
df.printSchema()

@pandas_udf("string")
def shout(s: pd.Series) -> pd.Series:
    return s.str.upper()

def multiply(a: pd.Series, b: pd.Series) -> pd.Series:
    return a * b

df.select(shout("name"), pandas_udf(multiply, returnType="double")(col("age"), col("score"))).show()
print(df.filter("age > 40").toPandas().head())

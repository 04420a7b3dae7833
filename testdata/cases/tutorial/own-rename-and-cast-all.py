from functools import reduce
from pyspark.sql.functions import col
from pyspark.sql.types import DoubleType, StringType

df = spark.read.csv("data/employees.csv", header=True)
df = reduce(lambda d, c: d.withColumnRenamed(c, c.upper()), df.columns, df)
df = df.withColumn("SALARY", df["salary"].cast(DoubleType()))
print([c for c, t in df.dtypes if t == "string"], [f.name for f in df.schema if not isinstance(f.dataType, StringType)])
df.selectExpr("name", "cast(salary as int) / 12 monthly", "salary is null").show(3)
print(df.schema.simpleString())
df.select(df.colRegex("`^(NAME|DEPT)`")).show(2)

from datetime import date, datetime
from decimal import Decimal
from pyspark.sql import Row, functions as F

df = spark.createDataFrame([
    Row(a=1, b=2.0, c="one", d=date(2000, 1, 1), e=datetime(2000, 1, 1, 12, 0), f=Decimal("1.25")),
    Row(a=2, b=3.0, c="two", d=date(2000, 2, 1), e=datetime(2000, 1, 2, 12, 0), f=Decimal("10.10")),
])
print(df)
df.show(1, vertical=True)
print(df.tail(1))
df.filter(df.d > date(2000, 1, 15)).select((df.f.cast("decimal(10,2)") * 3).alias("g"), F.datediff("e", "d")).show()
print(df.agg(F.sum("f")).first()[0])
print(df.c, df.c.isNull(), F.upper(df.c))

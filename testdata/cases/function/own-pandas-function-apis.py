from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
import pandas as pd
from typing import Iterator, Tuple
from pyspark.sql.functions import pandas_udf, PandasUDFType
o = spark.read.parquet("data/orders")
df = spark.createDataFrame([(1, 1.0), (1, 2.0), (2, 3.0), (2, 5.0), (2, 10.0)], ("id", "v"))
def center(pdf): return pdf.assign(v=pdf.v - pdf.v.mean())
def keyed(key, pdf): return pd.DataFrame([key + (pdf.amt.sum(),)])
def top(pdf): return pdf.sort_values("order_id", ascending=False).head(1)[["amt", "country"]]
def big(it):
    for pdf in it: yield pdf[pdf.amt > 1990]
def sizes(it):
    for pdf in it: yield pd.DataFrame({"n": [len(pdf)]})
@pandas_udf("double")
def avg(v: pd.Series) -> float: return v.mean()
@pandas_udf("long")
def inc(it: Iterator[pd.Series]) -> Iterator[pd.Series]:
    for s in it: yield s + 1
@pandas_udf("long")
def mul(it: Iterator[Tuple[pd.Series, pd.Series]]) -> Iterator[pd.Series]:
    for a, b in it: yield a * b
@pandas_udf("first string, n long")
def parts(s: pd.Series) -> pd.DataFrame: return pd.DataFrame({"first": s.str[0], "n": s.str.len()})

df.groupby("id").applyInPandas(center, schema="id long, v double").show()
df.groupby("id").applyInPandas(center, schema="id long, v double").explain(True)
o.groupBy("country").applyInPandas(keyed, "country string, total long").show()
o.groupBy("country").applyInPandas(top, "country string, amt long").filter("amt > 3").select("amt").explain(True)
o.groupBy("country").applyInPandas(top, "country string, amt long").orderBy("amt").show()
o.groupBy(col("customer_id") % 2).applyInPandas(keyed, "k long, total long").show()
print(o.groupBy().applyInPandas(top, "country string, amt long").count())
try:
    o.groupBy("country").applyInPandas(top, "country string, nope long").show()
except Exception as error:
    print(type(error).__name__)
g = df.groupby("id").applyInPandas(center, df.schema)
print(g.join(g, "id").count())
g.groupBy("id").count().show()
df.groupby("id").apply(pandas_udf(center, df.schema, PandasUDFType.GROUPED_MAP)).show()
o.mapInPandas(big, o.schema).show(3)
o.mapInPandas(big, o.schema).select("amt").limit(3).explain(True)
o.mapInPandas(sizes, "n int").show()
o.repartition(3, "country").mapInPandas(big, o.schema).groupBy("country").count().explain()
o.groupBy("country").agg(avg("amt")).show()
o.select(avg("amt")).show()
try:
    o.groupBy("country").agg(avg("amt"), F.sum("amt")).show()
except Exception as error:
    print(type(error).__name__)
df.select(inc("id"), mul("id", "id")).show()
df.select(inc("id")).explain()
emp.select(parts("name")).show(2)

import pandas as pd
from pyspark.sql.types import *

spark.conf.set("spark.sql.execution.arrow.pyspark.enabled", "true")
pdf = pd.DataFrame({"store": ["n", "n", "n", "s", "s"], "day": [1, 2, 3, 1, 2], "sales": [10.0, 14.0, 12.0, 3.0, 5.0]})
sdf = spark.createDataFrame(pdf)

def normalize(g: pd.DataFrame) -> pd.DataFrame:
    g = g.sort_values("day")
    g["z"] = ((g["sales"] - g["sales"].mean()) / g["sales"].std()).round(2)
    g["running"] = g["sales"].cumsum()
    return g

out = sdf.groupBy("store").applyInPandas(normalize, "store string, day long, sales double, z double, running double")
result = out.orderBy("store", "day").toPandas()
print(result)
print(result.groupby("store")["running"].max())

import pandas as pd
from pyspark.sql.functions import pandas_udf

df = spark.createDataFrame([(1, 1.0), (1, 2.0), (2, 3.0), (2, 5.0), (2, 10.0)], ("id", "v"))

@pandas_udf("double")
def mean_udf(v: pd.Series) -> float:
    return v.mean()

df.groupby("id").agg(mean_udf(df["v"]).alias("mean_v")).show()

def keep_big(batches):
    for pdf in batches:
        yield pdf[pdf.v > 2]

df.mapInPandas(keep_big, schema=df.schema).show()

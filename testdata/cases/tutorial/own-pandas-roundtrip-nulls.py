import pandas as pd
import numpy as np

pdf = pd.DataFrame({"id": np.arange(1, 5), "score": [1.5, np.nan, 3.0, 4.5], "day": pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04"])})
df = spark.createDataFrame(pdf)
df.printSchema()
df.replace(float("nan"), None).show()
print(df.dropna().toPandas().head())

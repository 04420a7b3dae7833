import pyspark
from pyspark.sql import DataFrame

def spark_shape(self):
    return (self.count(), len(self.columns))

pyspark.sql.dataframe.DataFrame.shape = spark_shape
df = spark.read.json("data/visits_json")
print(df.shape())
print(isinstance(df, DataFrame), hasattr(df, "page"), "nope" in df.columns)

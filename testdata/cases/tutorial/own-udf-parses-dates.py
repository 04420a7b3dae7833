import json
from datetime import datetime
from pyspark.sql.functions import udf, col
from pyspark.sql.types import DateType, MapType, StringType

df = spark.createDataFrame([("11/25/1991", '{"a": "1", "b": "2", "c": "3"}')], ["raw", "js"])
parse = udf(lambda s: datetime.strptime(s, "%m/%d/%Y"), DateType())
load = udf(json.loads, MapType(StringType(), StringType()))
out = df.select(parse(col("raw")).alias("d"), load("js").alias("m"))
out.show(truncate=False)
print(out.collect())

import numpy as np
from pyspark.sql import functions as F
from pyspark.sql.types import FloatType

df = spark.createDataFrame([("a", 1.0), ("a", 4.0), ("a", 10.0), ("b", 2.0), ("b", 3.0)], ["k", "v"])
median_udf = F.udf(lambda xs: float(np.median(xs)), FloatType())
df.groupBy("k").agg(median_udf(F.collect_list("v")).alias("median")).orderBy("k").show()

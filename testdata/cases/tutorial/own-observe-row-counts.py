from pyspark.sql import Observation
from pyspark.sql.functions import col, count, lit, max

df = spark.read.parquet("data/orders").filter(col("status") == "paid")
obs = Observation("metrics")
observed = df.observe(obs, count(lit(1)).alias("rows"), max(col("amt")).alias("biggest"))
observed.write.mode("overwrite").parquet("out/paid")
print(obs.get)

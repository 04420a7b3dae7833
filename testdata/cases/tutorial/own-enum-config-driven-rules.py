from enum import Enum
from pyspark.sql import functions as F

class Severity(Enum):
    WARN = "warn"
    FAIL = "fail"

rules = [("amt_positive", "amt > 0", Severity.FAIL), ("has_status", "status is not null", Severity.WARN), ("small", "amt < 1900", Severity.WARN)]
df = spark.read.parquet("data/orders")
flags = [F.when(~F.expr(cond), F.lit(name)) for name, cond, _ in rules]
checked = df.withColumn("errors", F.filter(F.array(*flags), lambda x: x.isNotNull()))
counts = dict(checked.select(F.explode("errors").alias("e")).groupBy("e").count().collect())
for name, _, severity in rules:
    print(f"{name:15}{severity.value:6}{counts.get(name, 0):>5}")

from pyspark.sql import functions as F

df = spark.createDataFrame([["1", "2020-02-01"], ["2", "2019-03-31"], ["3", "2021-12-25"]], ["id", "input"])
df.select("input", F.date_format("input", "MM-dd-yyyy").alias("fmt"), F.to_date("input", "yyyy-MM-dd"), F.trunc("input", "Month")).show()
df.select(F.add_months("input", 3), F.date_sub("input", 4), F.months_between(F.lit("2022-01-15"), "input"), F.last_day("input")).show()
df.select(F.year("input"), F.weekofyear("input"), F.next_day("input", "Sunday"), F.dayofyear("input"), F.quarter("input")).show()
ts = spark.createDataFrame([("02-01-2020 11 01 19 06",), ("03-01-2019 12 01 19 406",)], ["raw"])
ts = ts.withColumn("t", F.to_timestamp("raw", "MM-dd-yyyy HH mm ss SSS"))
ts.select("t", F.hour("t"), F.unix_timestamp("t"), F.date_trunc("hour", "t"), (F.col("t") + F.expr("INTERVAL 2 HOURS")).alias("later")).show(truncate=False)
print(ts.select("t").collect())

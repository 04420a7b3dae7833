from pyspark.sql.functions import to_date, to_timestamp, coalesce, col, date_format

spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
df = spark.createDataFrame([("1/5/2023",), ("12/25/2023",), ("2023-07-04",), ("04-Mar-2022",), ("n/a",)], ["raw"])
parsed = df.withColumn("d", coalesce(*[to_date(col("raw"), f) for f in ("MM/dd/yyyy", "yyyy-MM-dd", "dd-MMM-yyyy")]))
parsed.withColumn("pretty", date_format("d", "EEE, d MMM yyyy")).show()

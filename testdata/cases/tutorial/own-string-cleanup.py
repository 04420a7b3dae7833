from pyspark.sql.functions import col, split, trim, initcap, regexp_extract, translate, concat, lit, instr, format_string, format_number

df = spark.createDataFrame([(" ann lee ", "14 Elm Rd", 1234.5), ("BO KIM", "9 Oak St", 0.126)], ["full name", "address", "due"])
df = df.toDF(*[c.replace(" ", "_") for c in df.columns])
parts = split(trim(col("full_name")), " ")
df.withColumn("first", initcap(parts.getItem(0))).withColumn("no", regexp_extract("address", r"(\d+)", 1).cast("int")).show()
df.select(translate("address", "149", "ABC"), instr("address", "Rd"), col("address").substr(1, 3), format_number("due", 2), format_string("%s owes %.1f", "full_name", "due").alias("msg")).show(truncate=False)
df.filter(col("address").endswith("St") | col("full_name").rlike("(?i)^ ann")).filter(~col("due").isin(1, 2)).select(concat(lit("#"), "address")).show()

from pyspark.sql.functions import col, concat, concat_ws, lit, md5, sha2, substring, regexp_replace, length, repeat, substring_index

df = spark.createDataFrame([("ann@example.org", "9876543210"), ("robert@example.com", "1234509876")], ["email", "phone"])
df.select(regexp_replace("email", "(?<=.).(?=[^@]*?.@)", "*").alias("masked"), concat(substring("phone", 1, 2), repeat(lit("*"), 6), substring("phone", -2, 2)).alias("phone"), substring_index("email", "@", -1)).show(truncate=False)
df.select(md5("email"), sha2(concat_ws("||", *df.columns), 256).alias("key")).show()

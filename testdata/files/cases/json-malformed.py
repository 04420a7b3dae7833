schema = "id INT, tags ARRAY<INT>, in STRUCT<a: INT, b: INT>"
spark.read.json("data/malformed.json").show(truncate=False)
spark.read.json("data/malformed.json", schema + ", _corrupt_record STRING").show(truncate=False)
spark.read.json("data/malformed.json", schema, mode="DROPMALFORMED").show()
print(spark.read.json("data/malformed.json", schema, mode="DROPMALFORMED").count())
spark.read.json("data/malformed.json", schema, allowNumericLeadingZeros=True, allowUnquotedFieldNames=True, allowComments=True).show()
spark.read.json("data/malformed.json").select("_corrupt_record").show()

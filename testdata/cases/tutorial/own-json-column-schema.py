from pyspark.sql import functions as F

df = spark.createDataFrame([(1, '{"kind":"lamp","tags":["a","b"],"size":{"w":3}}'), (2, '{"kind":"desk","tags":[]}')], ["id", "body"])
schema = F.schema_of_json(F.lit(df.first().body))
parsed = df.withColumn("body", F.from_json("body", schema))
parsed.printSchema()
parsed.select("id", "body.kind", F.explode_outer("body.tags").alias("tag"), "body.size.w").show()

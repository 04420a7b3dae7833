from pyspark.sql.functions import col

spark.range(0, 40, 1, 2).write.mode("overwrite").parquet("out/ledger")
ledger = spark.read.parquet("out/ledger").withColumn("id", col("id") + 1)
sc.setCheckpointDir("out/ckpt")
safe = ledger.checkpoint()
safe.explain()
safe.write.mode("overwrite").parquet("out/ledger")
spark.read.parquet("out/ledger").selectExpr("min(id)", "max(id)").show()

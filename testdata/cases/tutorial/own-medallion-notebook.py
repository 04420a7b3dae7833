# Databricks notebook source
from pyspark.sql.functions import col, lit, to_date, count, avg, round

# COMMAND ----------

bronze = spark.read.json("data/visits_json").withColumn("ingest_date", to_date(lit("2026-03-01")))
bronze.write.mode("overwrite").saveAsTable("bronze_visits")

# COMMAND ----------

silver = spark.table("bronze_visits").dropDuplicates(["visit_id"]).filter(col("duration").isNotNull() & (col("duration") > 5))
silver.write.mode("overwrite").partitionBy("page").saveAsTable("silver_visits")

# COMMAND ----------

gold = spark.read.table("silver_visits").groupBy("page").agg(count("*").alias("visits"), round(avg("duration"), 1).alias("avg_duration"))
gold.orderBy("page").show()

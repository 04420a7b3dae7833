from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", "3")
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
clicks = spark.read.parquet("data/clicks")
customers = spark.read.parquet("data/customers")
N = 3
salted = clicks.withColumn("salt", (F.rand(seed=1) * N).cast("int"))
spread = customers.withColumn("salt", F.explode(F.array([F.lit(i) for i in range(N)])))
joined = salted.join(spread, ["customer_id", "salt"], "inner")
joined.withColumn("partition", F.spark_partition_id()).groupBy("partition").count().orderBy("partition").show()

from pyspark.sql.functions import month, sum, col

orders = spark.read.parquet("data/orders").filter(col("order_date") < "2026-04-01")
pivotDF = orders.groupBy("country").pivot("status").agg(sum("amt"))
pivotDF.printSchema()
pivotDF.sort("country").show()
orders.withColumn("m", month("order_date")).groupBy("country").pivot("m", [1, 2, 3]).count().withColumnRenamed("1", "Jan").sort("country").show()

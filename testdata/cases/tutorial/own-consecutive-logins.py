from pyspark.sql import functions as F, Window as W

logins = spark.createDataFrame([(1, "2024-03-01"), (1, "2024-03-02"), (1, "2024-03-03"), (2, "2024-03-01"), (2, "2024-03-05"), (1, "2024-03-09")], "user int, day string")
logins = logins.withColumn("day", F.col("day").cast("date"))
w = W.partitionBy("user").orderBy("day")
streaks = (logins.withColumn("grp", F.date_sub("day", F.row_number().over(w)))
    .groupBy("user", "grp").agg(F.min("day").alias("start"), F.count(F.lit(1)).alias("days")))
streaks.drop("grp").orderBy("user", "start").show()

from pyspark.sql.functions import col, concat_ws

teams = spark.createDataFrame(["Kenya", "Peru", "Laos"], "string").toDF("team")
teams.alias("a").crossJoin(teams.alias("b")).where(col("a.team") < col("b.team")).select(concat_ws(" v ", "a.team", "b.team").alias("match")).show()
print(teams.crossJoin(teams).rdd.getNumPartitions())

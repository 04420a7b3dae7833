from pyspark.sql import functions as F

visits = spark.read.json("data/visits_json")
result = visits.where(F.col("duration") > 10).groupBy("page").agg(F.countDistinct("user_id").alias("users"), F.avg("duration").alias("mean")).orderBy(F.desc("users"), "page")
result.explain(True)
result.show()

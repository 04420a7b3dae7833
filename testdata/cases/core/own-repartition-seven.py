from pyspark.sql import functions as F

df = spark.read.json("data/visits_json").repartition(7, "page")
counts = df.groupBy("page").agg(F.avg("duration"))
counts.show(4)
counts.explain()

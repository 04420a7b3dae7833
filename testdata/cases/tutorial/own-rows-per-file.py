from pyspark.sql.functions import input_file_name, element_at, split

visits = spark.read.json("data/visits_json")
per_file = visits.withColumn("file", element_at(split(input_file_name(), "/"), -1)).groupBy("file").count()
per_file.orderBy("file").show(truncate=False)

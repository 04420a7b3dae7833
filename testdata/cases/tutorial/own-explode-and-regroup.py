from pyspark.sql import functions as F

df = spark.createDataFrame([("Alice", "Badminton, Tennis"), ("Bob", "Tennis, Cricket"), ("Julie", "Cricket, Carrom"), ("Sam", None)], ["Name", "Hobbies"])
exploded = df.select("Name", F.explode_outer(F.split("Hobbies", ",\\s*")).alias("Hobby"))
exploded.show()
exploded.groupBy("Hobby").agg(F.concat_ws("/", F.sort_array(F.collect_list("Name"))).alias("People")).orderBy(F.col("Hobby").asc_nulls_last()).show()

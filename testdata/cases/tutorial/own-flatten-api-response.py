import json
from pyspark.sql.functions import col, explode

response = {"page": 1, "results": [{"id": 7, "owner": {"login": "kai", "admin": False}, "topics": ["etl", "spark"], "stars": 12},
                                   {"id": 9, "owner": {"login": "noa", "admin": True}, "topics": [], "stars": None}]}
df = spark.read.json(spark.sparkContext.parallelize([json.dumps(response)]))
df.printSchema()
repos = df.withColumn("r", explode("results")).select("page", col("r.id"), col("r.owner.login").alias("owner"), "r.topics", "r.stars")
repos.show()
print(repos.na.fill({"stars": 0}).groupBy().sum("stars").first()[0])

# What a broadcast costs
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

sales = spark.range(0, 9000, numPartitions=6)
sales = sales.withColumn("shop", sales.id % 30)
shops = spark.range(0, 30, numPartitions=1).toDF("shop")
joined = sales.join(shops, "shop")
joined.write.format("noop").mode("overwrite").save()

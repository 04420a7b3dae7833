# Is the partitioner kept?
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

pairs = sc.parallelize([(i % 10, i) for i in range(100)], 2)
placed = pairs.partitionBy(3)
changed = placed.map(lambda kv: (kv[0], kv[1] + 1))
print(changed.reduceByKey(max, 3).count())

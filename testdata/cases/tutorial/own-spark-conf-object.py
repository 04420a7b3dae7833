from pyspark.conf import SparkConf
from pyspark.sql import SparkSession

conf = SparkConf(loadDefaults=False).setAll([("spark.sql.shuffle.partitions", "6"), ("spark.driver.memory", "1g"), ("spark.sql.adaptive.coalescePartitions.enabled", "false")])
spark = SparkSession.builder.master("local[*]").config(conf=conf).getOrCreate()
print(spark.version, spark.conf.get("spark.sql.shuffle.partitions"), spark.conf.get("my.flag", "unset"))
df = spark.createDataFrame(zip(range(10), "abcabcabca"), ["n", "c"])
df.groupBy("c").max("n").show()
print(df.orderBy("n").rdd.getNumPartitions())
print(type(df), isinstance(df.first(), tuple))
spark.stop()

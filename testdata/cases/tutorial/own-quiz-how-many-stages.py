from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("stages quiz").getOrCreate()
ds1 = spark.range(1, 100000, 2)
ds2 = spark.range(1, 100000, 4)
ds3 = ds1.repartition(7)
ds4 = ds2.repartition(9)
ds5 = ds3.selectExpr("id * 5 as id")
joined = ds5.join(ds4, "id")
total = joined.selectExpr("sum(id)")
total.show()
total.explain()

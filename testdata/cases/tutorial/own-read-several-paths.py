from pyspark.sql.functions import input_file_name, element_at, split

paths = ["data/orders_csv/part-00000.csv", "data/orders_csv/part-00001.csv"]
df = spark.read.csv(paths, header=True)
df.groupBy(element_at(split(input_file_name(), "/"), -1).alias("file")).count().sort("file").show()
print(spark.read.option("basePath", "data/sales").parquet("data/sales/dt=2026-01-0*").select("dt").distinct().count())

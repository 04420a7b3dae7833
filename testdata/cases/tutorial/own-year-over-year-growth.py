from pyspark.sql import SparkSession, Window
import pyspark.sql.functions as F

spark = SparkSession.builder.master("local[*]").appName("yoy").getOrCreate()
data = [("A", 2021, 100.0), ("A", 2022, 120.0), ("A", 2023, 150.0), ("B", 2021, 80.0), ("B", 2022, 60.0), ("B", 2023, 90.0)]
df = spark.createDataFrame(data, "company string, year int, revenue double")
w = Window.partitionBy("company").orderBy("year")
growth = df.withColumn("growth", F.round((F.col("revenue") / F.lag("revenue").over(w) - 1) * 100, 1))
growth.show()
growth.groupBy("company").agg(F.min("growth").alias("worst")).filter("worst > 0").select("company").show()
spark.stop()

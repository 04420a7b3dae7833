from pyspark.sql.functions import *

df = spark.createDataFrame([["1", "02-03-2021", "07/14/2021 06:45 PM"], ["2", "31-12-2019", "01/02/2020 12:05 AM"]], ["id", "d", "t"])
df2 = df.select(col("id"), to_date(col("d"), "dd-MM-yyyy").alias("date"), to_timestamp("t", "MM/dd/yyyy hh:mm a").alias("ts"))
df2.printSchema()
df2.select("date", year("date").alias("y"), month("date").alias("m"), dayofyear("date").alias("doy"), date_format("date", "EEEE").alias("day"), date_sub("date", 4).alias("before"), hour("ts").alias("h"), unix_timestamp("ts").alias("epoch")).show()

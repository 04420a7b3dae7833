from pyspark.sql.functions import col, sum as spark_sum

sales = spark.read.parquet("data/sales")
days = sales.select("dt").distinct().orderBy("dt").limit(3).collect()
for row in days:
    total = sales.filter(col("dt") == row["dt"]).agg(spark_sum("qty")).collect()[0][0]
    print(f"{row['dt']:%d %b %Y}: {total}")

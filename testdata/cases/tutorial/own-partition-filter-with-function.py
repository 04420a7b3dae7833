from pyspark.sql.functions import col, year, dayofweek, lit

sales = spark.read.parquet("data/sales")
for condition in [col("dt") == "2026-01-02", year("dt") == 2025, (col("dt") >= "2026-01-05") | (col("qty") > 8), dayofweek("dt").isin(1, 7) & (col("qty") != lit(3))]:
    picked = sales.filter(condition)
    picked.explain()
    print(picked.rdd.getNumPartitions(), picked.count())

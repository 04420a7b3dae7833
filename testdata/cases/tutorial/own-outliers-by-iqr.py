from pyspark.sql import functions as F

df = spark.read.parquet("data/readings_sorted").repartition(8)
q1, q3 = df.approxQuantile("value", [0.25, 0.75], 0)
low, high = q1 - 0.4 * (q3 - q1), q3 + 0.4 * (q3 - q1)
print(f"bounds: {low:.2f} to {high:.2f}")
df.withColumn("outlier", ~F.col("value").between(low, high)).groupBy("outlier").count().orderBy("outlier").show()

from pyspark.sql import functions as F

orders = spark.read.parquet("data/orders")
print("%.4f" % orders.stat.corr("amt", "customer_id"), round(orders.cov("amt", "product_id"), 2))
orders.groupBy("status").agg(F.expr("percentile_approx(amt, 0.5)").alias("approx"), F.median("amt"), F.count_if(F.col("amt") > 1000)).sort(F.asc_nulls_last("status")).show()
q1, q3 = orders.approxQuantile("amt", [0.25, 0.75], 0)
print(orders.filter(~F.col("amt").between(q1, q3)).count())

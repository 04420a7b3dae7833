from pyspark.sql.functions import col

orders = spark.read.parquet("data/orders").alias("o")
customers = spark.read.parquet("data/customers").alias("c")

in_where = orders.join(customers, col("o.customer_id") == col("c.customer_id"), "left").where(col("c.city") == "Pune")
in_on = orders.join(customers, (col("o.customer_id") == col("c.customer_id")) & (col("c.city") == "Pune"), "left")
in_where.select("o.order_id", "c.name").explain(True)
in_on.select("o.order_id", "c.name").explain("formatted")
print(in_where.count(), in_on.count())

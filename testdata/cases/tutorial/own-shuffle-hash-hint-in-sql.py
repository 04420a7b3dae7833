spark.conf.set("spark.sql.shuffle.partitions", 6)
spark.read.parquet("data/clicks").createOrReplaceTempView("clicks")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
template = "SELECT /*+ {}(c) */ c.city, sum(k.cost) AS cost FROM clicks k JOIN customers c USING (customer_id) GROUP BY c.city"
for hint in ("BROADCAST", "MERGE", "SHUFFLE_HASH", "SHUFFLE_REPLICATE_NL"):
    df = spark.sql(template.format(hint))
    df.explain()
    df.write.format("noop").mode("overwrite").save()

spark.conf.set("spark.sql.shuffle.partitions", 12)
by_page = spark.read.format("json").load("data/visits_json").groupBy("page", "user_id").count()
by_page.show(25)
by_page.write.mode("overwrite").parquet("out/pages")

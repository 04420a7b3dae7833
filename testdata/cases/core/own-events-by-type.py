events = spark.read.format("parquet").load("data/events")
events.groupBy("event_type").count().show(2)
events.where("age < 20").show(50)

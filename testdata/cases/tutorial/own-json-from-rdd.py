lines = ['{"name": "Yin", "address": {"city": "Leeds", "zip": 12}, "tags": ["a"]}', '{"name": "Mo", "address": {"city": null}}']
people = spark.read.json(sc.parallelize(lines))
people.printSchema()
people.select("name", "address.city").show()
print(people.toJSON().first())
print(spark.conf.get("spark.sql.shuffle.partitions"), spark.conf.get("spark.sql.autoBroadcastJoinThreshold"))

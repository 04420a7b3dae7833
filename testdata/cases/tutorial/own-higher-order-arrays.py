from pyspark.sql import functions as F

df = spark.createDataFrame([(1, [3, 1, 2, 2], ["a", "b"]), (2, [10], ["c"])], "id int, xs array<int>, ts array<string>")
df.select(F.transform("xs", lambda x: x * 2).alias("twice"), F.filter("xs", lambda x: x % 2 == 0).alias("even"), F.aggregate("xs", F.lit(0), lambda acc, x: acc + x).alias("total")).show()
df.select(F.array_distinct("xs"), F.sort_array("xs", asc=False), F.array_join("ts", "|"), F.element_at("xs", -1), F.slice("xs", 1, 2)).show()
df.select(F.explode(F.arrays_zip("xs", "ts")).alias("z")).select("z.*").show()
df.selectExpr("exists(xs, x -> x > 5) as big", "array_max(xs)").show()

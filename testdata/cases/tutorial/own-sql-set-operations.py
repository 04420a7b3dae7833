spark.range(1, 6).createOrReplaceTempView("a")
spark.range(4, 9).createOrReplaceTempView("b")
for op in ["UNION", "UNION ALL", "INTERSECT", "EXCEPT"]:
    rows = spark.sql("SELECT id FROM a %s SELECT id FROM b" % op).collect()
    print(op.ljust(10), sorted(r[0] for r in rows))

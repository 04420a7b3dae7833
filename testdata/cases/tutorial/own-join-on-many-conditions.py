a = spark.createDataFrame([(1, "x", None), (2, "y", 5), (3, "z", 9)], "id int, k string, v int")
b = spark.createDataFrame([(1, "x", None), (2, "q", 5)], "id int, k string, v int")
cond = [a.id == b.id, a.v.eqNullSafe(b.v)]
a.join(b, cond, "left").select(a["*"], b.k.alias("other")).show()
a.join(b, (a.id > b.id) | (a.k == b.k)).select(a.id, b.id).sort(a.id, b.id).show()
a.join(b, a.id == b.id).drop(b.id).drop(b.k, b.v).printSchema()

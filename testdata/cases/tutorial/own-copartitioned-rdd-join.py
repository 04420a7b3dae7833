links = sc.parallelize([("a", ["b", "c"]), ("b", ["c"]), ("c", ["a"]), ("d", ["c", "a"])], 2).partitionBy(3).cache()
ranks = links.mapValues(lambda _: 1.0)

for i in range(3):
    shares = links.join(ranks).flatMap(lambda kv: [(to, kv[1][1] / len(kv[1][0])) for to in kv[1][0]])
    ranks = shares.reduceByKey(lambda a, b: a + b, 3).mapValues(lambda r: 0.15 + 0.85 * r)

print(ranks.toDebugString().decode("utf-8"))
for page, rank in sorted(ranks.collect()):
    print("%s has rank %.3f" % (page, rank))

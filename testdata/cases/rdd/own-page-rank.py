links = sc.parallelize([("a", "b"), ("a", "c"), ("b", "c"), ("c", "a")], 2).groupByKey().cache()
ranks = links.mapValues(lambda _: 1.0)
for _ in range(3):
    shares = links.join(ranks).flatMap(lambda p: [(to, p[1][1] / len(p[1][0])) for to in p[1][0]])
    ranks = shares.reduceByKey(lambda a, b: a + b).mapValues(lambda r: 0.15 + 0.85 * r)
print(sorted((k, round(r, 4)) for k, r in ranks.collect()))

scores = sc.parallelize([("math", 80), ("art", 60), ("math", 95), ("bio", 70), ("art", 90), ("bio", 55)], 3)
sums = scores.aggregateByKey((0, 0), lambda a, v: (a[0] + v, a[1] + 1), lambda a, b: (a[0] + b[0], a[1] + b[1]))
print(sums.mapValues(lambda p: p[0] / p[1]).collect())
print(scores.foldByKey(0, max, 2).glom().collect())

from operator import add

marks = sc.parallelize([("art", 70), ("law", 55), ("art", 90), ("bio", 62), ("law", 65), ("art", 80)], 3)
a = marks.groupByKey().mapValues(lambda v: sum(v) / len(v))
b = marks.aggregateByKey((0, 0), lambda t, v: (t[0] + v, t[1] + 1), lambda x, y: (x[0] + y[0], x[1] + y[1])).mapValues(lambda t: t[0] / t[1])
c = marks.reduceByKey(add).join(marks.mapValues(lambda _: 1).reduceByKey(add)).mapValues(lambda t: t[0] / t[1])
for rdd in (a, b, c):
    print(rdd.getNumPartitions(), rdd.sortBy(lambda kv: -kv[1]).collect())
print(c.toDebugString().decode())

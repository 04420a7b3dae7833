a, b = sc.parallelize(range(10), 2), sc.parallelize(range(5, 15), 3)
print(a.intersection(b).collect())
print(a.subtract(b).collect())
print(a.cartesian(b).count())

import numpy as np

A = [[1, 2], [3, 4]]
B = [[5, 6], [7, 8]]
a = sc.parallelize([(j, (i, v)) for i, row in enumerate(A) for j, v in enumerate(row)])
b = sc.parallelize([(j, (k, v)) for j, row in enumerate(B) for k, v in enumerate(row)])
c = a.join(b).map(lambda x: ((x[1][0][0], x[1][1][0]), x[1][0][1] * x[1][1][1])).reduceByKey(lambda x, y: x + y)
print(sorted(c.collect()))
vectors = sc.parallelize(A).map(np.array)
print(vectors.reduce(lambda x, y: x + y) / vectors.count())

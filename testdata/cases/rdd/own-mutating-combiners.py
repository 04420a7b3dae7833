def add(xs, x):
    xs.append(x)
    return xs
def merge(xs, ys):
    xs.extend(ys)
    return xs
lists = sc.parallelize(range(12), 3).keyBy(lambda n: n % 3).combineByKey(lambda x: [x], add, merge)
print(lists.collect())
print(lists.collect())

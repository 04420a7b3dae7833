pairs = sc.parallelize([(c, i) for i, c in enumerate("stagecraft")], 5)
print(pairs.groupByKey(2).mapValues(list).collect())
print(pairs.filter(lambda kv: kv[1] > 7).map(lambda kv: kv[0]).collect())

numbers = sc.parallelize(range(100), 3)
print(numbers.repartition(5).glom().map(len).collect())
print(numbers.coalesce(2).glom().map(len).collect())
print(numbers.map(lambda n: (n % 7, n)).repartitionAndSortWithinPartitions(2).mapPartitionsWithIndex(lambda i, it: [(i, next(it))]).collect())

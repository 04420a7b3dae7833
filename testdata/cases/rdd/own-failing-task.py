numbers = sc.parallelize([1, 0, 2], 1).map(lambda n: 6 // n)
try:
    numbers.collect()
except Exception as e:
    print(type(e).__name__, "ZeroDivisionError" in str(e))
print(sc.parallelize([], 2).reduce(max))

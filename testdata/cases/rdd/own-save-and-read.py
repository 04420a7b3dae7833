import os
sc.parallelize(range(9), 3).map(lambda n: (n, n * n)).saveAsTextFile("out/squares")
print(sorted(name for name in os.listdir("out/squares") if not name.startswith(".")))
print(sorted(sc.textFile("out/squares").collect()))

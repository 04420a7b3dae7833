from collections import namedtuple
from datetime import date
Key = namedtuple("Key", "city year")
keys = [Key("Oslo", 2024), ("Rome", None), 2.5, -1, None, date(2024, 1, 5), "é", True, 10 ** 20]
print(sc.parallelize(keys, 2).map(lambda k: (k, 1)).reduceByKey(lambda a, b: a + b, 5).keys().glom().collect())

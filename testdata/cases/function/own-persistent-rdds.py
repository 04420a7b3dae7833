from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
import numpy as np
def held(): return sc._jsc.getPersistentRDDs().size()

print(np.array([1, 2.5, -30]) / 3, np.array([0.0, 2.0]), int.__add__(1, 2), list.__add__([1], [2]))
r = sc.parallelize([1, 2]).cache()
d = spark.range(9).groupBy((col("id") % 2).alias("k")).count().cache()
print(held())
print(d.count(), held())
[x.unpersist() for x in sc._jsc.getPersistentRDDs().values()]
print(held(), d.is_cached, r.count())

from functools import reduce
from pyspark.sql import DataFrame
from pyspark.sql.functions import lit

a = spark.createDataFrame([("Jo", 34), ("Mi", 56)], ["name", "id"])
b = spark.createDataFrame([(34, "Jo", "NY"), (45, "Ma", "CA")], ["id", "name", "state"])
a.unionByName(b, allowMissingColumns=True).show()
for column in [c for c in b.columns if c not in a.columns]:
    a = a.withColumn(column, lit(None))
merged = reduce(DataFrame.unionByName, [a, b, b])
print(merged.rdd.getNumPartitions())
merged.distinct().show()
merged.exceptAll(b).show()

from pyspark.sql.functions import array, array_remove, lit, when

left = spark.createDataFrame([[1, "ABC", 5000], [2, "DEF", 4000]], ["id", "name", "sal"])
right = spark.createDataFrame([[1, "ABC", 5000], [2, "DEF", 4100]], ["id", "name", "sal"])
print(left.schema == right.schema, left.exceptAll(right).isEmpty(), left.collect() == right.collect())
changed = [when(left[c] != right[c], lit(c)).otherwise("") for c in left.columns if c != "id"]
left.join(right, "id").select("id", array_remove(array(*changed), "").alias("changed")).show()

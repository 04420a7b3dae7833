emp = [(1, "Ines", -1, "10", 3000), (2, "Rolf", 1, "20", 4000), (3, "Wim", 1, "10", 1000), (4, "Joy", 2, "10", 2000), (5, "Bea", 2, "40", -1), (6, "Ben", 2, "50", -1)]
empDF = spark.createDataFrame(emp, ["emp_id", "name", "boss_id", "emp_dept_id", "salary"])
deptDF = spark.createDataFrame([("Finance", 10), ("Marketing", 20), ("Sales", 30), ("IT", 40)], ["dept_name", "dept_id"])
for how in ("inner", "fullouter", "left", "right", "leftsemi", "leftanti"):
    empDF.join(deptDF, empDF.emp_dept_id == deptDF.dept_id, how).show(truncate=False)
from pyspark.sql.functions import col
empDF.alias("e1").join(empDF.alias("e2"), col("e1.boss_id") == col("e2.emp_id"), "inner") \
    .select(col("e1.emp_id"), col("e1.name"), col("e2.name").alias("boss")).show(truncate=False)

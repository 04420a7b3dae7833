from pyspark.sql import functions as F

employees = spark.read.csv("data/employees.csv", header=True, inferSchema=True)
filled = employees.fillna({"dept": "none", "salary": 0}).withColumn("years", 2026 - F.year("hired"))
result = filled.where((F.col("years") >= 3) & (F.col("salary") > 90000.5)).select("name", "dept", "years")
result.explain(True)
result.show()

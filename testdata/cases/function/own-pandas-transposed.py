from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
import pandas as pd, shutil, os

pd.set_option("display.max_columns", None)
print(emp.describe("id", "name").toPandas().transpose())
print(emp.limit(2).toPandas().T)
print(emp.select("id", "salary").toPandas().head(3).T, emp.select("id").limit(2).toPandas().T)
print(pd.DataFrame(emp.take(2), columns=emp.columns), pd.DataFrame([(1, "a")]), pd.DataFrame([{"a": 1}, {"b": 2.5}]))
print(spark.range(11).toPandas().T)
emp.write.mode("overwrite").json("out/j")
os.rename("out/j", "out/k")
print(os.path.exists("out/j"), spark.read.json("out/k").count())
shutil.rmtree("out/k")

from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
def q(s): print([tuple(r) for r in spark.sql(s).collect()], spark.sql(s).dtypes)
from pyspark.sql import Observation
o = spark.read.parquet("data/orders")

m = Observation()
o.observe(m, F.count(lit(1)).alias("n")).orderBy("amt").write.format("noop").mode("overwrite").save()
print(m.get)
m = Observation()
print(o.observe(m, *[F.sum(col(c).isNull().cast("int")).alias(c) for c in o.columns]).count())
print(m.get)
spark.sql("create table a (x int comment 'c', y varchar(3), p date) using parquet partitioned by (p)")
q("show create table a")
emp.write.bucketBy(2, "id").sortBy("name").saveAsTable("b")
q("show create table b")

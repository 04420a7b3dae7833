from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
def q(s): print([tuple(r) for r in spark.sql(s).collect()], spark.sql(s).dtypes)
def e(s): spark.sql("select " + s).show(truncate=False)
import numpy as np, pandas as pd
r = sc.parallelize([("a", 1), ("b", 2), ("a", 3)], 2)

e("format_number(12332.123456, '#,###.00'), format_number(0.5, '#.00'), format_number(0.5, '#.##'), format_number(-1234.5, '$#,##0'), format_number(7, '000'), format_number(0, '#'), format_number(1.10, '0.0# kg')")
q("select extract(day from d), extract(hour from d), date_part('minutes', d), extract(second from d), extract(year from interval '2-3' year to month), extract(month from interval '2-3' year to month) from (select timestamp'2024-01-03 05:06:07.5' - timestamp'2024-01-01' d)")
print(np.array([1, 20]) * 2, np.array([1.5, 2]).sum(), (np.arange(3) > 0).tolist(), np.where(pd.Series([1, 2]) > 1, "y", "n").tolist(), emp.toPandas()["dept"].unique(), np.std([1, 2, 4]), round(np.mean([1, 2]) * 3, 1))
p = pd.read_csv("data/employees.csv")
print(p.head(3), p.dtypes)
spark.createDataFrame(p[["id", "name", "salary"]]).show(7)
spark.createDataFrame(pd.read_csv("data/employees.csv")).printSchema()
try:
    emp.filter(col("id") & True)
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter((col("id") > 1) | "id < 3")
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter(True)
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter("name" == "Jun")
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", "id" + 1)
except Exception as error:
    print(type(error).__name__)
try:
    emp.select(emp.count)
except Exception as error:
    print(type(error).__name__)
try:
    emp.groupBy("dept").count().filter(emp.groupBy("dept").count().count > 1)
except Exception as error:
    print(type(error).__name__)
try:
    emp.groupBy("dept").show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.groupBy("dept").agg(sum("salary"))
except Exception as error:
    print(type(error).__name__)
try:
    emp.groupBy("dept").agg(max("salary"))
except Exception as error:
    print(type(error).__name__)
try:
    emp.select(round(col("salary"), 1))
except Exception as error:
    print(type(error).__name__)
try:
    emp.select(abs(col("salary")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.map(lambda x: x)
except Exception as error:
    print(type(error).__name__)
try:
    emp["x"] = 1
except Exception as error:
    print(type(error).__name__)
emp.x = 1
print(emp.x)
try:
    len(emp)
except Exception as error:
    print(type(error).__name__)
print([c for c in emp.select("id")])
try:
    emp.shape
except Exception as error:
    print(type(error).__name__)
try:
    emp.select("id").collect().show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.id.show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter(col("id").isin(emp.select("id")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter(col("id").isin(emp.select("id").collect()))
except Exception as error:
    print(type(error).__name__)
try:
    emp.filter(col("id").isin((1, 2)))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", spark.range(3).id)
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", lit([1, 2])).withColumn("y", lit({"a": 1}))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.when(col("id") > 1, [1]))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.substring("name", 1, F.length("name")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", col("name").substr(1, F.length("name")))
except Exception as error:
    print(type(error).__name__)
emp.withColumn("x", F.date_add("hired", col("id"))).show(1)
emp.withColumn("x", col("name") + " " + col("dept")).show(1)
try:
    emp.withColumn("x", F.concat("name", " ", "dept"))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", col("id").cast(int))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", col("id").cast(T.IntegerType))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", int(col("id")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", math.sqrt(col("id")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", col("id") // 2)
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", {1: "a"}[col("id")])
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.udf(lambda a: a)(3))
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.udf(lambda a: emp.count())("id")).show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.udf(lambda a: F.upper(a))("name")).show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.udf(lambda a: a.upper())("dept")).show()
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("x", F.row_number().over(Window.partitionBy("dept")))
except Exception as error:
    print(type(error).__name__)
try:
    emp.where(F.sum("id") > 1)
except Exception as error:
    print(type(error).__name__)
emp.orderBy("id", ascending=[True, False]).orderBy(["id", "name"], ascending=False).orderBy(-col("id")).show(1)
try:
    emp.drop(["id", "name"])
except Exception as error:
    print(type(error).__name__)
try:
    emp.select(["id"], "name")
except Exception as error:
    print(type(error).__name__)
try:
    emp.join(emp, ["id"], "outer_left")
except Exception as error:
    print(type(error).__name__)
try:
    emp.join(emp.alias("b"), "id = b.id")
except Exception as error:
    print(type(error).__name__)
try:
    emp.repartition(["id", "name"])
except Exception as error:
    print(type(error).__name__)
try:
    emp.repartition(2.0)
except Exception as error:
    print(type(error).__name__)
try:
    emp.fillna(None)
except Exception as error:
    print(type(error).__name__)
try:
    emp.agg(F.count("id"), {"id": "max"})
except Exception as error:
    print(type(error).__name__)
try:
    emp.write.text("out/t")
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("a", F.array("id")).write.csv("out/c")
except Exception as error:
    print(type(error).__name__)
try:
    emp.withColumn("a", lit(None)).write.parquet("out/n")
except Exception as error:
    print(type(error).__name__)
try:
    emp.select("id").write.partitionBy("id").parquet("out/p")
except Exception as error:
    print(type(error).__name__)
try:
    spark.createDataFrame([1, 2], ["a"])
except Exception as error:
    print(type(error).__name__)
try:
    spark.createDataFrame([("a"), ("b")], ["a"])
except Exception as error:
    print(type(error).__name__)
try:
    spark.createDataFrame([(1,), (2.5,)], ["a"])
except Exception as error:
    print(type(error).__name__)
spark.createDataFrame([(1,), ("x",)], ["a"]).show()
try:
    spark.createDataFrame([(1,)], "a double")
except Exception as error:
    print(type(error).__name__)
try:
    spark.createDataFrame([("2024-01-01",)], "a date")
except Exception as error:
    print(type(error).__name__)
try:
    spark.createDataFrame({"a": [1, 2]}).show()
except Exception as error:
    print(type(error).__name__)
spark.createDataFrame([(1, 2)], ["a"]).show()
try:
    spark.createDataFrame([(1,)], T.StructType([T.StructField("a", T.IntegerType)]))
except Exception as error:
    print(type(error).__name__)
try:
    spark.read.csv("data/employees.csv", schema=["a", "b"])
except Exception as error:
    print(type(error).__name__)
try:
    spark.read.parquet("data/employees.csv")
except Exception as error:
    print(type(error).__name__)
try:
    spark.read.json("data/words.txt").show()
except Exception as error:
    print(type(error).__name__)
try:
    r.show()
except Exception as error:
    print(type(error).__name__)
try:
    r.map(lambda k, v: k).collect()
except Exception as error:
    print(type(error).__name__)
try:
    r.reduceByKey(sum).collect()
except Exception as error:
    print(type(error).__name__)
try:
    r.keys().reduceByKey(lambda a, b: a).collect()
except Exception as error:
    print(type(error).__name__)
try:
    r.map(lambda x: r.count()).collect()
except Exception as error:
    print(type(error).__name__)
try:
    print(r.groupByKey().mapValues(lambda v: v[0]).collect())
except Exception as error:
    print(type(error).__name__)
try:
    r.map(lambda x: ([x[0]], 1)).reduceByKey(max).collect()
except Exception as error:
    print(type(error).__name__)
try:
    print(list(r))
except Exception as error:
    print(type(error).__name__)
try:
    r.keys().toDF()
except Exception as error:
    print(type(error).__name__)

from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
pdf = emp.toPandas()

print(pdf.head(3))
print(pdf.shape, list(pdf.columns), len(pdf))
print(pdf.dtypes)
print(pdf["name"])
print(pdf["salary"].mean(), pdf.salary.max(), pdf["name"].tolist(), list(pdf["id"]))
print(pdf[pdf["salary"] > 100000])
print(pdf[["name", "dept"]].tail(2))
print(pdf.to_dict("records")[0], pdf.head(2).to_dict("list"), pdf.head(1).to_dict())
print(pdf.set_index("name")["id"].to_dict())
print(pdf.sort_values("id", ascending=False).head(3))
print(pdf.groupby("dept")["salary"].mean())
print(pdf["dept"].value_counts())
print(pdf.iloc[0]["name"], pdf.loc[1, "name"], pdf.iloc[2, 1])
print(pdf[["id", "name"]].values.tolist())
print(pdf.to_string(index=False))
print(pdf.columns)
print(type(pdf), pdf.empty)
pdf["k"] = pdf["id"] * 2
print(pdf.assign(z=lambda d: d.k + 1).head(2))
import numpy as np
print(np.mean([1, 2, 3]), np.sqrt(4.0), np.nan, float(np.median([1, 2])))
import numpy as np
spark.createDataFrame([(1, np.nan), (2, float(np.log(2)))], ["a", "b"]).show()
import uuid
print(len(str(uuid.uuid4())))
import calendar
print(calendar.month_name[3], calendar.monthrange(2024, 2), calendar.isleap(2024))
import base64
print(base64.b64encode(b"ab").decode())
import bisect
print(bisect.bisect([1, 3, 5], 4))
import abc
print(abc.ABC.__name__)
import zlib
print(zlib.crc32(b"a"))
from datetime import timezone
print(datetime.datetime(2024, 1, 1, tzinfo=timezone.utc).isoformat())
from pyspark import SparkFiles, TaskContext, AccumulatorParam, RDD, StorageLevel
print(StorageLevel.MEMORY_AND_DISK_2)
import os
os.environ["PYSPARK_PYTHON"] = os.environ.get("PYSPARK_PYTHON", "x")
print(os.getenv("NOPE", "d"))

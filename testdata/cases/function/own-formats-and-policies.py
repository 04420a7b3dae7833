from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
def q(s): print([tuple(r) for r in spark.sql(s).collect()], spark.sql(s).dtypes)
def e(s): spark.sql("select " + s).show(truncate=False)

e("to_char(1234.5, '9,999.99'), to_char(12, '0000'), to_char(78.12, '$999.99'), to_char(-5, '99'), to_char(12345, '99'), to_char(0.5, '99.99'), to_char(12, '9,999'), to_char(1.234, '9.9'), to_char(0, '999'), to_char(5, '0,000.00'), to_char(123456, '9,999.99'), to_varchar(7, '9')")
e("to_number('$1,234.50', '$9,999.99'), try_to_number('x', '999'), try_to_number('12', '9,999'), try_to_number('1234', '9,999'), try_to_number('12', '000'), try_to_number(' 1.5 ', '99.99'), try_to_number('-1', '99'), try_to_number('1,23', '9,999')")
try:
    e("to_number('x', '9')")
except Exception as error:
    print(type(error).__name__)
e("parse_url('ex.org/a?b=1', 'PATH'), parse_url('ex.org/a', 'HOST'), parse_url('http://a_b.org', 'HOST'), parse_url('http://a.org', 'PATH'), parse_url('mailto:a@b.c', 'PROTOCOL'), parse_url('http://u@a.org:1/x#f', 'AUTHORITY'), parse_url('http://a.org/?x=&y=2', 'QUERY', 'x')")
emp.selectExpr("try_add(id, 1)", "parse_url(name, 'HOST')", "from_csv(name, 'a string')", "to_csv(struct(id, hired))", "to_char(id, '99')").explain()
emp.selectExpr("try_add(id, 1)", "from_csv(name, 'a string')", "to_csv(struct(id, hired))").printSchema()
q("select percentile_cont(0.25) within group (order by salary) from emp")
spark.conf.set("spark.sql.legacy.timeParserPolicy", "CORRECTED")
e("to_date('5/3/2024', 'MM/dd/yyyy'), unix_timestamp('2024-01-01 10', 'yyyy-MM-dd')")
spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
e("to_date('5/3/24', 'MM/dd/yy'), to_date('5/3/99', 'M/d/yy'), to_date('5/3/2024', 'M/d/yy'), to_date('13/45/2024', 'MM/dd/yyyy'), to_timestamp('2024-01-01 10:00:00.5', 'yyyy-MM-dd HH:mm:ss.SSS'), to_timestamp('Mon Jan 1 10:00:00 UTC 2024', 'EEE MMM dd HH:mm:ss zzz yyyy')")
e("date_format(date'2024-12-30', 'YYYY-ww W u EEEE'), date_format(date'2024-03-10', 'YY w W u'), from_unixtime(0, 'yyyy.MMMMM.dd'), to_timestamp('2024-01-01T10:00:00.123+0100', \"yyyy-MM-dd'T'HH:mm:ss.SSSZ\")")
spark.read.option("dateFormat", "MM/dd/yyyy").schema("d date").csv(sc.parallelize(["1/2/2020"], 1)).show()
spark.sql("create table v (a varchar(3), b char(1), p int) using parquet partitioned by (p)")
spark.sql("insert into v values ('ab', 'x', 1)")
q("select * from v")
q("describe v")
spark.sql("truncate table v")
q("show partitions v")
q("select count(*) from v")
spark.sql("insert into v values ('c', 'y', 2)")
q("select a from v")
try:
    q("alter table v drop partition (p = 9)")
except Exception as error:
    print(type(error).__name__)
spark.sql("alter table v rename to w")
q("select a, p from w")
q("show tables")
spark.sql("set hivevar:n = 2")
spark.sql("set c.x = eng")
q("select ${n}, ${hivevar:n}, '${c.x}', '${nope}'")

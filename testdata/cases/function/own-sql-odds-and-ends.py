from pyspark.sql import functions as F, Window, Row, types as T
from pyspark.sql.functions import col, lit
import datetime, decimal, json, math
emp = spark.read.csv("data/employees.csv", header=True, schema="id int, name string, dept string, salary int, manager_id int, hired date")
emp.createOrReplaceTempView("emp")
def q(s): print([tuple(r) for r in spark.sql(s).collect()], spark.sql(s).dtypes)
def e(s): spark.sql("select " + s).show(truncate=False)

e("try_add(2147483647, 1), try_add(1, 2), try_subtract(1, 2), try_multiply(9223372036854775807, 2), try_multiply(1.5, 2)")
e("try_cast('x' as int), try_cast('12' as int), try_cast('1.5' as int)")
e("from_csv('1,abc,2020-01-02', 'a int, b string, c date'), from_csv('1;x', 'a int, b string', map('sep', ';')), from_csv('x', 'a int, b int')")
e("parse_url('https://u:p@ex.org:80/a/b?q=1&r=two#top', 'HOST'), parse_url('https://ex.org/a/b?q=1&r=two', 'QUERY', 'r'), parse_url('https://ex.org/a%20b?q=1', 'PATH'), parse_url('https://ex.org/a?q=1', 'FILE'), parse_url('no url', 'HOST')")
e("date'2024-01-31' + make_interval(0, 1, 0, 2), timestamp'2024-01-31 10:00:00' + make_interval(0, 0, 0, 0, 3)")
try:
    e("timestamp'2024-01-31 10:00:00' + interval '1 month 2 days'")
except Exception as error:
    print(type(error).__name__)
e("timestamp'2024-01-31 10:00:00' + interval 1 day 2 hours, date'2024-01-31' - interval '1' year")
e("trim(both 'x' from 'xxaxx'), substring('hello' from 2 for 2), position('l' in 'hello'), extract(dow from date'2024-03-03'), 'a' is distinct from null")
e("datediff(day, date'2024-01-01', date'2024-02-01'), dateadd(month, 1, date'2024-01-31'), date_format(date'2024-03-05', 'EEEE, MMMM d QQQ')")
try:
    e("to_date('5/3/2024', 'MM/dd/yyyy')")
except Exception as error:
    print(type(error).__name__)
try:
    e("date_format(date'2024-03-05', 'YYYY-ww')")
except Exception as error:
    print(type(error).__name__)
q("select name, salary * 2 as dbl, dbl + 1 as more from emp where id < 3")
try:
    q("select * except (hired) from emp")
except Exception as error:
    print(type(error).__name__)
try:
    q("select name, (select name from emp m where m.id = e.manager_id) from emp e order by id")
except Exception as error:
    print(type(error).__name__)
q("select dept, count(*) from emp group by all order by all")
q("select name, last_value(salary) ignore nulls over (order by id), lead(salary) ignore nulls over (order by id) from emp")
try:
    q("select id, count(*) over (order by hired range between interval 365 days preceding and current row) from emp")
except Exception as error:
    print(type(error).__name__)
q("select id, count(*) over (order by cast(hired as timestamp) range between interval 1 year preceding and current row) from emp")
try:
    q("select id, count(*) over (order by hired range between interval 5 hours preceding and current row) from emp")
except Exception as error:
    print(type(error).__name__)
try:
    q("select name from emp qualify row_number() over (order by id) = 1")
except Exception as error:
    print(type(error).__name__)
try:
    q("select top 3 name from emp")
except Exception as error:
    print(type(error).__name__)
try:
    q("with recursive t as (select 1 n union all select n + 1 from t where n < 3) select * from t")
except Exception as error:
    print(type(error).__name__)
try:
    q("select string_agg(name, ',') from emp")
except Exception as error:
    print(type(error).__name__)
try:
    q("select salary::string from emp")
except Exception as error:
    print(type(error).__name__)
q("select * from identifier('emp') where id = 1")
spark.sql("set v = 3")
q("select ${v} + 1")
spark.sql("create table t1 (a int comment 'key', b string) using parquet")
spark.sql("insert into t1 values (1, 'x')")
q("describe t1")
spark.sql("alter table t1 add columns (c double)")
q("select * from t1")
spark.sql("alter table t1 rename to t2")
q("select * from t2")
spark.sql("truncate table t2")
q("select count(*) from t2")
emp.write.partitionBy("dept").saveAsTable("t7")
spark.sql("alter table t7 drop partition (dept = 'eng')")
q("show partitions t7")
q("select count(*) from t7")
emp.write.format("noop").mode("overwrite").save()
print(emp._jdf.schema().treeString())
print(emp._jdf.showString(2, 20, False))
print(emp.schema.simpleString(), emp.schema.fieldNames(), T.StructType.fromJson(json.loads(emp.schema.json())) == emp.schema)
spark.conf.set("spark.sql.ansi.enabled", "false")
spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
e("to_date('5/3/2024', 'MM/dd/yyyy')")
print(spark.conf.get("spark.sql.ansi.enabled"), spark.conf.get("spark.sql.broadcastTimeout"), spark.conf.get("spark.sql.session.timeZone"))
emp.select(F.product("id"), F.sum_distinct("id")).show()
print(spark.sparkContext._conf.get("spark.master"))

emp = spark.read.options(header=True, inferSchema=True).csv("data/employees.csv")
emp.createOrReplaceTempView("emp")
spark.sql("""
select m.name as manager, count(*) reports, concat_ws(', ', sort_array(collect_list(e.name))) as who,
       sum(case when e.salary > m.salary then 1 else 0 end) as paid_more
from emp e inner join emp m on e.manager_id = m.id
group by 1 order by 2 desc, 1;
""").show(truncate=False)
spark.sql("select name from emp e where salary = (select max(salary) from emp where dept = e.dept) order by name").show()

spark.read.parquet("data/orders").createOrReplaceTempView("orders")
spark.read.parquet("data/customers").createOrReplaceTempView("customers")
floor = 1990
spark.sql(f"""
select c.name, c.city
from customers c left join (select * from orders where amt > {floor}) o on c.customer_id = o.customer_id
where o.order_id is not null
order by c.name
""").show(5)
spark.sql("select segment, count(*) total, sum(case when city like 'P%' then 1 else 0 end) as p from customers group by segment order by 2 desc, 1").show()
spark.sql("select count(*) from orders where amt > :floor", args={"floor": floor}).show()

from pyspark.sql import Window, functions as F

spark.conf.set("spark.sql.shuffle.partitions", 3)
d = spark.range(0, 24, 1, 2).selectExpr(
    "id", "if(id % 7 = 0, null, id % 3) g", "if(id % 5 = 0, null, cast(id * 7 % 11 as int)) k", "id / 3 x",
    "date_add(date'2024-01-01', cast(id * 5 % 13 as int)) day", "cast(id / 4 as decimal(8,2)) m")
d.createOrReplaceTempView("d")
spark.sql("""select id, g, k,
  sum(x) over (partition by g order by k desc range between 2 preceding and 1 following) a,
  count(*) over (partition by g order by k desc range between 1 following and unbounded following) b,
  collect_list(id) over (partition by g order by k desc) c,
  last(k, true) over (partition by g order by k desc rows between 2 preceding and 1 preceding) e,
  nth_value(k, 2) ignore nulls over (partition by g order by k desc) f from d""").show(30, False)
spark.sql("""select id, day, m,
  avg(m) over (order by day range between 2 preceding and current row) a,
  max(id) over (order by m range between 1 preceding and 1 following) b,
  lag(k, 2, -1) over (order by m) c, ntile(5) over (order by m) e, stddev(x) over (order by m rows 2 preceding) f,
  cume_dist() over (order by day) h from d""").show(30)
d.withColumn("r", F.dense_rank().over(Window.partitionBy("g").orderBy("k"))).filter("r <= 2").select("id", "r").show()

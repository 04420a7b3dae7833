from pyspark.sql import Window, functions as F

df = spark.sql("""select * from values
(1, 10L, 2.5D, cast(12.35 as decimal(6,2)), 'Hello big World', date'2024-01-31', timestamp'2024-03-05 14:07:09', array(3,1,2,1), map('a',1), true),
(-7, 3L, -0.675D, -0.50, ' 42 ', date'1999-12-25', timestamp'2023-12-31 00:00:00', array(5,null), map('b',null), false),
(null,null,null,null,null,null,null,null,null,null) v(i,l,x,n,s,d,t,a,m,b)""").coalesce(1)
i, l, x, n, s, d, t, a, m, b = [F.col(c) for c in df.columns]


def check(*columns):
    result = df.select(*columns)
    result.printSchema()
    result.show(truncate=False, vertical=True)
    return result


result = check(
    F.count(i), F.sum(i), F.avg(i), F.mean(i), F.min(i), F.max(i), F.first(i), F.last(i), F.any_value(i),
    F.collect_list(i), F.collect_set(i), F.mode(i), F.median(i), F.sum(n), F.avg(n), F.max(s), F.collect_set(s),
    F.first(s, True),
)
result.explain()
result = check(
    F.stddev(x), F.stddev_pop(x), F.stddev_samp(x), F.variance(x), F.var_pop(x), F.skewness(x), F.kurtosis(x),
    F.approx_count_distinct(x), F.corr(x, l), F.covar_pop(x, l), F.covar_samp(x, l), F.min_by(x, l),
    F.max_by(x, l),
)
result.explain()
result = check(
    F.count_if(b), F.bool_and(b), F.bool_or(b), F.every(b), F.some(b), F.bit_and(l), F.bit_or(l), F.bit_xor(l),
    F.percentile(l, 0.3), F.percentile_approx(x, [0.1, 0.9]),
)
result.explain()
result = check(
    F.row_number().over(Window.orderBy("i")), F.rank().over(Window.orderBy("i")),
    F.dense_rank().over(Window.orderBy("i")), F.percent_rank().over(Window.orderBy("i")),
    F.cume_dist().over(Window.orderBy("i")), F.ntile(2).over(Window.orderBy("i")),
    F.lag(s).over(Window.orderBy("i")), F.lead(l, 1, 0).over(Window.orderBy("i")),
    F.nth_value(s, 2).over(Window.orderBy("i")), F.sum(l).over(Window.orderBy("i")),
)
result.explain()
many = spark.range(20000).select((F.col("id") * 7919 % 1013).alias("k"), F.col("id"))
many.agg(F.approx_count_distinct("k"), F.approx_count_distinct("id"), F.percentile_approx("id", 0.5, 100), F.stddev("k"), F.kurtosis("k")).show()
many.agg(F.mode(F.col("id") % 10), F.collect_set(F.col("k") % 40), F.collect_set((F.col("k") % 20).cast("string"))).show(truncate=False)

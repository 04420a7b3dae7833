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
    F.sqrt(x), F.exp(x), F.expm1(x), F.ln(x), F.log(x), F.log10(x), F.log2(x), F.log1p(x), F.signum(x), F.sign(x),
    F.rint(x), F.degrees(x), F.radians(x), F.ceil(x), F.ceiling(x), F.floor(x),
)
result.explain()
result = check(
    F.round(F.cbrt(x), 12), F.round(F.sin(x), 12), F.round(F.cos(x), 12), F.round(F.tan(x), 12),
    F.round(F.asin(x), 12), F.round(F.acos(x), 12), F.round(F.atan(x), 12), F.round(F.sinh(x), 12),
    F.round(F.cosh(x), 12), F.round(F.tanh(x), 12), F.round(F.asinh(x), 12), F.round(F.acosh(x), 12),
    F.round(F.atanh(x), 12), F.round(F.cot(x), 12), F.round(F.sec(x), 12), F.round(F.csc(x), 12),
)
result.explain()
result = check(
    F.pow(x, 3), F.power(l, i), F.atan2(x, l), F.hypot(x, l), F.log(2.0, l), F.pi(), F.e(), F.factorial(l),
    F.bin(i), F.conv(l, 10, 2), F.width_bucket(x, F.lit(0), F.lit(5), F.lit(4)),
)
result.explain()
result = check(
    F.round(x), F.round(x, 2), F.round(n, 1), F.round(l, -1), F.bround(x), F.ceil(n), F.floor(n),
    F.format_number(x * 1000, 1), F.format_number(n, 3), F.rand(7), F.randn(7), F.spark_partition_id(),
    F.monotonically_increasing_id(),
)
result.explain()

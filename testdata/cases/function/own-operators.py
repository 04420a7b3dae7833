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
    i + l, i - x, i * n, n + n, n / n, n % 2, l / i, i % 3, -i, s + 1, n * 1.5, F.pmod(i, F.lit(3)), F.abs(n),
    F.positive(i), F.try_divide(l, i),
)
result.explain()
result = check(
    i > l, s == 42, n > 1, d < "2020-01-01", t > d, i.eqNullSafe(None), i != 1, b & (i > 0), b | i.isNull(), ~b,
    F.isnan(x), i.isin(1, 2), l.isin(3, None), s.isNotNull(), F.equal_null(i, l),
)
result.explain()
result = check(
    F.when(i > 0, "p").when(b, s), F.when(b, i).otherwise(x), F.coalesce(i, l, F.lit(0)), F.nvl(i, l),
    F.ifnull(s, F.lit("z")), F.nvl2(s, i, l), F.expr("nullif(i, 1)"), F.nanvl(x, F.lit(0)), F.greatest(i, l),
    F.least(x, n),
)
result.explain()
result = check(
    i.bitwiseAND(3), l.bitwiseOR(i), l.bitwiseXOR(1), F.bitwise_not(i), F.shiftleft(i, 2), F.shiftright(l, 1),
    F.shiftrightunsigned(i, 1), F.bit_count(l), F.typeof(n),
)
result.explain()
result = check(
    x.cast("int"), s.cast("int"), s.cast("double"), n.cast("int"), x.cast("decimal(4,2)"), t.cast("long"),
    t.cast("string"), d.cast("timestamp"), l.cast("timestamp"), a.cast("string"), m.cast("string"), b.cast("int"),
    s.cast("boolean"), s.cast("binary"), x.cast("float"),
)
result.explain()

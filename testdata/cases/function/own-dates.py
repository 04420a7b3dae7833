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
    F.year(d), F.quarter(d), F.month(d), F.dayofmonth(d), F.day(d), F.dayofweek(d), F.dayofyear(d), F.weekday(d),
    F.weekofyear(d), F.last_day(d), F.unix_date(d), F.hour(t), F.minute(t), F.second(t), F.unix_seconds(t),
    F.unix_millis(t), F.unix_micros(t),
)
result.explain()
result = check(
    F.date_add(d, 1), F.date_sub(d, i), F.datediff(t, d), F.add_months(d, 1), F.months_between(t, d),
    F.next_day(d, "Mon"), F.trunc(d, "month"), F.date_trunc("hour", t), F.make_date(i + 2000, l, l),
    F.date_from_unix_date(i), F.extract(F.lit("YEAR"), d), F.date_part(F.lit("second"), t),
)
result.explain()
result = check(
    F.date_format(t, "EEE dd MMM yy hh:mm a"), F.from_unixtime(l), F.unix_timestamp(t), F.to_date(t),
    F.to_date(F.date_format(d, "d/M/yyyy"), "d/M/yyyy"), F.to_timestamp(s),
    F.to_timestamp(d.cast("string"), "yyyy-MM-dd"), F.from_utc_timestamp(t, "Asia/Tokyo"),
    F.to_utc_timestamp(t, "PST"), F.timestamp_seconds(l), F.timestamp_millis(l), F.timestamp_micros(l),
    F.make_timestamp(l, l, l, l, l, l),
)
result.explain()
result = check(
    d + 1, d - i, d - d, t - d, t + F.make_dt_interval(i, i), t - F.make_dt_interval(i), d + F.make_ym_interval(i),
    t - F.make_ym_interval(i, i), (t - d) * 2, (t - d).cast("long"),
)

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
    F.array(i, l), F.size(a), F.array_size(a), a[0], F.get(a, 1), F.element_at(a, -1), F.array_join(a, ","),
    F.array_max(a), F.array_min(a), F.sort_array(a, False), F.slice(a, 2, 2), F.flatten(F.array(a, a)),
    F.array_repeat(s, 2), F.sequence(i, F.lit(2)), F.concat(a, a), F.reverse(a),
)
result.explain()
result = check(
    F.array_contains(a, 1), F.array_position(a, 1), F.array_remove(a, 1), F.array_distinct(a),
    F.array_union(a, F.array(i)), F.array_intersect(a, F.array(i)), F.array_except(a, F.array(i)),
    F.arrays_overlap(a, F.array(i)), F.array_append(a, 9), F.array_prepend(a, 9), F.array_insert(a, -2, 9),
    F.arrays_zip(a, a),
)
result.explain()
result = check(
    F.struct(i, s, l + 1), F.named_struct(F.lit("k"), i), F.create_map(F.lit("k"), i), m["a"],
    F.element_at(m, "a"), F.map_keys(m), F.map_values(m), F.map_entries(m), F.map_from_entries(F.map_entries(m)),
    F.map_from_arrays(F.array(F.lit(1)), F.array(s)), F.map_concat(m, F.create_map(F.lit("z"), i)),
    F.map_contains_key(m, "a"), F.str_to_map(s),
)
result.explain()
result = check(
    F.transform(a, lambda v: v + i), F.filter(a, lambda v, k: k > 0), F.exists(a, lambda v: v > 5),
    F.forall(a, lambda v: v > 0), F.aggregate(a, F.lit(0), lambda u, v: u + v),
    F.zip_with(a, a, lambda u, v: u * v), F.array_sort(a), F.map_filter(m, lambda k, v: v > 0),
    F.transform_keys(m, lambda k, v: F.upper(k)), F.transform_values(m, lambda k, v: v + 1),
)
result = check(
    F.to_json(F.struct(i, x, n, s, d, t, a, m)), F.get_json_object(F.to_json(F.struct(a)), "$.a[1]"),
    F.json_array_length(F.to_json(a)), F.json_object_keys(F.to_json(m)),
    F.from_json(F.to_json(m), "a int, b string"),
)
result.explain()
result = check(
    i, F.explode(a),
)
result.explain()
result = check(
    i, F.posexplode_outer(m),
)
result.explain()
result = check(
    F.inline(F.map_entries(m)),
)
result.explain()
result = check(
    F.stack(F.lit(2), i, s, i),
)
result.explain()
result = check(
    F.json_tuple(F.to_json(m), "a", "b"),
)
result.explain()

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
    F.upper(s), F.ucase(s), F.lower(s), F.lcase(s), F.initcap(s), F.length(s), F.char_length(s),
    F.character_length(s), F.octet_length(s), F.bit_length(s), F.trim(s), F.ltrim(s), F.rtrim(s), F.btrim(s),
    F.reverse(s), F.ascii(s), F.soundex(s), F.mask(s),
)
result.explain()
result = check(
    F.concat(s, i), F.concat_ws("-", s, i, a), F.lpad(s, 6, "*"), F.rpad(s, 6, "ab"), F.repeat(s, 2),
    F.replace(s, F.lit("l")), F.translate(s, "lo", "1"), F.char(l + 64), F.elt(i, s, s),
    F.levenshtein(s, F.lit("Help")), F.format_string("%s %05d %.2f", s, i, x),
)
result.explain()
result = check(
    F.substring(s, 2, 3), s.substr(-3, 2), F.left(s, l), F.right(s, l), F.substring_index(s, " ", -1),
    F.split_part(s, F.lit(" "), F.lit(2)), F.overlay(s, F.lit("_"), 2), F.instr(s, "o"), F.locate("o", s, 6),
    F.find_in_set(s, F.lit("a, 42 ")), s.startswith("H"), s.endswith("d"), s.contains("4"),
)
result = check(
    s.like("H_l%"), s.ilike("h%"), s.rlike(r"\d+"), F.split(s, " "), F.split(s, "", 3),
    F.regexp_replace(s, r"(\w)\s", "$1-"), F.regexp_extract(s, r"(\w+) (\w+)", 2),
    F.regexp_extract_all(s, F.lit("(o.)")), F.regexp_count(s, F.lit("l")), F.regexp_substr(s, F.lit("l+")),
    F.regexp_instr(s, F.lit("l")), F.regexp_like(s, F.lit("b")),
)
result = check(
    F.md5(s), F.sha1(s), F.crc32(s), F.hex(s), F.base64(s), F.url_encode(s), F.url_decode(s), F.sha2(s, 256),
    F.hash(i, s, n, a), F.xxhash64(l, x), F.unhex(F.hex(i)), F.unbase64(F.base64(s)),
    F.decode(F.encode(s, "utf-8"), "utf-8"),
)

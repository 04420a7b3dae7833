rows = [(1, "plain", 1.5), (2, 'say "hi", \\ then', None), (3, "", 1e10), (None, None, None), (5, "  padded ", float("nan")), (6, "two\nlines\t\\", -0.0)]
df = spark.createDataFrame(rows, "id INT, s STRING, x DOUBLE").coalesce(1)
df = df.selectExpr("*", "date'2024-01-31' as d", "timestamp'2024-01-31 08:00:00.123456' as t", "cast(id / 8 as decimal(12,8)) as m")


def look(name, writer):
    writer.mode("overwrite").save("out/" + name)
    print(spark.read.text("out/" + name, wholetext=True).first()[0])


look("csv", df.write.format("csv").option("header", True))
look("csv", df.write.format("csv").options(sep=";", escape='"', nullValue="NA", dateFormat="dd.MM.yyyy", ignoreLeadingWhiteSpace=False))
look("csv", df.write.format("csv").options(quoteAll=True, compression="gzip"))
look("csv", df.selectExpr("concat('#', s)", "s").write.format("csv").options(escapeQuotes=False, emptyValue=""))
look("csv", df.select("s").write.format("csv"))
look("json", df.selectExpr("*", "array(id, null) as a", "map('k', s) as p", "struct(id, x) as r", "cast(s as binary) as b").write.format("json"))
look("json", df.write.format("json").option("ignoreNullFields", False))
look("text", df.select("s").write.format("text"))
df.selectExpr("array(id) as a").write.csv("out/nested")

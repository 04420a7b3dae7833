def look(df):
    print(df.dtypes, df.collect())


look(spark.read.csv("data/hive"))
look(spark.read.csv("data/hive").filter("year = 2024 AND city IS NOT NULL"))
look(spark.read.csv("data/hive/year=2024"))
look(spark.read.option("basePath", "data/hive").csv("data/hive/year=2024"))
look(spark.read.csv("data/hive/*/*"))
look(spark.read.csv("data/hive", "year STRING, n INT, s STRING"))
look(spark.read.csv("data/tree"))
look(spark.read.csv("data/tree", recursiveFileLookup=True))
look(spark.read.csv("data/tree", recursiveFileLookup=True, pathGlobFilter="*.csv"))
look(spark.read.csv("data/tree/{a,b}.*"))
look(spark.read.text(["data/tree/b.txt", "data/tree/sub/c.csv"]))
look(spark.read.text("data/tree/?.*", wholetext=True))
print(sc.textFile("data/quotes.csv", 5).glom().map(len).collect())
print(sc.textFile("data/tree/a.csv,data/plain.csv.gz").getNumPartitions())
spark.read.csv("out/*.csv")

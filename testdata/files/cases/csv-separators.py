def look(name, **options):
    df = spark.read.options(header=True, inferSchema=True, **options).csv("data/" + name)
    print(df.dtypes, df.collect())


look("semicolons.csv")
look("semicolons.csv", sep=";")
look("tabs.tsv", sep="\\t")
look("bars.csv", delimiter="||")
look("title.csv")
look("names.csv")
look("comments.csv")
look("comments.csv", comment="#")
look("comments.csv", comment="#", ignoreLeadingWhiteSpace=True, ignoreTrailingWhiteSpace=True)
look("header_only.csv")
look("empty.csv")

def look(**options):
    for row in spark.read.options(**options).csv("data/quotes.csv").collect():
        print(list(row))


look()
look(escape='"')
look(quote="'")
look(quote="")
look(nullValue="NA", ignoreLeadingWhiteSpace=True)

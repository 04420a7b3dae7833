def look(name, **options):
    df = spark.read.options(header=True, inferSchema=True, **options).csv("data/" + name)
    print(df.dtypes, df.collect())


look("latin1.csv")
look("latin1.csv", encoding="ISO-8859-1")
look("latin1.csv", encoding="cp1252", multiLine=True)
look("utf16.csv", encoding="UTF-16", multiLine=True)
look("windows.csv")
look("mac.csv")
look("plain.csv.gz")
look("multiline.csv")
look("multiline.csv", multiLine=True)
look("multiline.csv", multiLine=True, escape='"')

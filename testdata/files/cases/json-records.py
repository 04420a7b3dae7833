def look(name, **options):
    df = spark.read.options(**options).json("data/" + name)
    print(df.dtypes)
    df.show(truncate=False)


look("records.json")
look("records.json", primitivesAsString=True, dropFieldIfAllNull=True)
look("records.json", prefersDecimal=True, inferTimestamp=True)
look("pretty.json", multiLine=True)
look("pretty.json")
look("windows.json")
look("windows.json", multiLine=True)
look("latin1.json")
look("latin1.json", encoding="ISO-8859-1", lineSep="\n")
look("lines.json.gz")
spark.read.json("data/records.json", "id STRING, address MAP<STRING,STRING>, score DECIMAL(4,1), when DATE, tags STRING").show(truncate=False)
look("latin1.json", encoding="ISO-8859-1")

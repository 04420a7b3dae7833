def look(name, **options):
    df = spark.read.options(header=True, inferSchema=True, **options).csv("data/" + name)
    print(df.dtypes)
    df.drop("clock").show(truncate=False)


look("types.csv")
look("types.csv", preferDate=False)
look("nulls.csv")
look("nulls.csv", nullValue="NA")
look("nulls.csv", emptyValue="-", nanValue="1e3")
look("dates.csv", dateFormat="dd/MM/yyyy")
dates = spark.read.schema("day DATE, at TIMESTAMP").option("header", True)
dates.csv("data/dates.csv").show()
dates.csv("data/dates.csv", dateFormat="dd/MM/yyyy", timestampFormat="dd/MM/yyyy HH:mm").show()
schema = "a BYTE, b SHORT, c DECIMAL(22,1), d FLOAT, e INT, f DOUBLE, g BOOLEAN, h TIMESTAMP, i DATE"
spark.read.csv("data/types.csv", schema, header=True).show()

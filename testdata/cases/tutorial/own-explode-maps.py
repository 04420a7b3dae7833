from pyspark.sql.functions import explode, explode_outer, posexplode, map_keys, map_values, size

data = [("Ana", ["Java", "Scala"], {"hair": "black", "eye": "brown"}), ("Mo", ["Go", None], {"hair": "red", "eye": None}), ("Wes", None, None), ("Jef", [], {})]
df = spark.createDataFrame(data=data, schema=["name", "langs", "props"])
df.printSchema()
df.show(truncate=False)
df.select(df.name, explode(df.langs)).show()
df.select(df.name, explode(df.props)).show()
df.select(df.name, explode_outer(df.langs)).show()
df.select(df.name, posexplode(df.langs)).show()
df.select(map_keys("props"), map_values("props"), size("langs"), df.props.getItem("hair"), df.props["eye"]).show()
print(df.first())

states = {"NY": "New York", "CA": "California", "FL": "Florida"}
broadcastStates = spark.sparkContext.broadcast(states)
data = [("Ada", "USA", "CA"), ("Ben", "USA", "NY"), ("Cleo", "USA", "FL"), ("Dev", "USA", "TX")]
columns = ["name", "country", "state"]
df = spark.createDataFrame(data=data, schema=columns)
result = df.rdd.map(lambda x: (x[0], x[1], broadcastStates.value.get(x[2], "?"))).toDF(columns)
result.show(truncate=False)
df.where(df["state"].isin(list(broadcastStates.value.keys()))).show()

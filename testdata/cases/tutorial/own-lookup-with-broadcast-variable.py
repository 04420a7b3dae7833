from pyspark.sql import functions as F
from itertools import chain

states = {"NY": "New York", "CA": "California", "FL": "Florida"}
bc = spark.sparkContext.broadcast(states)
df = spark.createDataFrame([("Jo", "CA"), ("Mi", "NY"), ("Ro", "CA"), ("Ma", "FL")], ["name", "state"])
df.rdd.map(lambda x: (x[0], bc.value[x[1]])).toDF(df.columns).show()
mapping = F.create_map([F.lit(x) for x in chain(*states.items())])
df.withColumn("long", mapping[F.col("state")]).show()
seen = spark.sparkContext.accumulator(0)
df.foreach(lambda row: seen.add(len(row.name)))
print(seen.value)

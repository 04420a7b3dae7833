from pyspark.sql import Row
from pyspark.sql.functions import col

rows = [Row(id=i, owner=Row(name=f"n{i}", town="Oslo" if i % 2 else "Bern", age=20 + i)) for i in range(8)]
spark.createDataFrame(rows).coalesce(1).write.mode("overwrite").parquet("out/boats")
boats = spark.read.parquet("out/boats")
q = boats.where(col("owner.town") == "Oslo").select("id", "owner.name")
q.explain()
q.show()

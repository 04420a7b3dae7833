from pyspark.sql.functions import coalesce, col, when, lit

old = spark.createDataFrame([(1, "red"), (2, "green"), (3, "blue")], ["id", "colour"])
new = spark.createDataFrame([(2, "lime"), (4, "grey")], ["id", "colour"])
merged = old.alias("o").join(new.alias("n"), on="id", how="full").select(
    "id", coalesce(col("n.colour"), col("o.colour")).alias("colour"),
    when(col("o.colour").isNull(), "insert").when(col("n.colour").isNull(), lit("keep")).otherwise("update").alias("op"))
merged.orderBy("id").show()
old.join(new, ["id"], "left_anti").union(new).sort("id").show()

from pyspark.sql.functions import expr, sum, avg

data = [("Plum", 1000, "USA"), ("Kale", 1500, "USA"), ("Bean", 1600, "USA"), ("Plum", 400, "China"), ("Kale", 1200, "China"), ("Bean", 2000, "Mexico")]
df = spark.createDataFrame(data, ["Product", "Amount", "Country"])
wide = df.groupBy("Product").pivot("Country").sum("Amount")
wide.printSchema()
wide.show(truncate=False)
wide.select("Product", expr("stack(2, 'China', China, 'Mexico', Mexico) as (Country, Total)")).where("Total is not null").show()
df.groupBy("Product").pivot("Country", ["USA", "China"]).agg(sum("Amount").alias("s"), avg("Amount").alias("a")).show()
wide.unpivot("Product", ["USA", "China"], "Country", "Total").show()

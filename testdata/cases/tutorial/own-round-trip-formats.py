df = spark.read.csv("data/employees.csv", header=True, inferSchema=True)
for fmt in ["parquet", "json", "csv"]:
    df.write.format(fmt).mode("overwrite").option("header", True).save(f"out/{fmt}")
    back = spark.read.format(fmt).option("header", True).load(f"out/{fmt}")
    print(fmt, back.count(), dict(back.dtypes)["hired"])

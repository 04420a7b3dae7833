df = spark.read.format("csv").options(header="true", inferSchema="true").load("data/employees.csv")
print(df.filter(df.salary > 100000).count())
df.write.parquet("out/staff")

data = [("James", "Smith", "M", 3000), ("Maria", "Jones", "F", 4000), ("Robert", "Hill", "M", 4000), ("Jen", "Brown", "F", -1)]
df = spark.createDataFrame(data, ["firstname", "lastname", "gender", "salary"])
df.write.mode("overwrite").parquet("out/people.parquet")
df.write.mode("append").parquet("out/people.parquet")
spark.sql("CREATE TEMPORARY VIEW PERSON USING parquet OPTIONS (path \"out/people.parquet\")")
spark.sql("SELECT * FROM PERSON where salary >= 4000 order by firstname").show()
df.write.partitionBy("gender", "salary").mode("overwrite").parquet("out/people2.parquet")
men = spark.read.parquet("out/people2.parquet/gender=M")
men.orderBy("salary").show(truncate=False)

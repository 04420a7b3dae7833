rows = ["id,name,age", "1,Ann,31", "2,Bob,old", "3,Cy", '4,"Dee, Jr",40']
spark.createDataFrame([(r,) for r in rows], ["value"]).coalesce(1).write.mode("overwrite").text("out/raw")
schema = "id INT, name STRING, age INT"
spark.read.csv("out/raw", schema=schema, header=True).show()
spark.read.option("mode", "DROPMALFORMED").csv("out/raw", schema, header=True).show()
spark.read.schema(schema + ", _corrupt_record STRING").options(header="true").csv("out/raw").show(truncate=False)
spark.read.csv("out/raw", schema=schema, header=True, mode="FAILFAST").show()

from pyspark.sql.types import StructType, IntegerType, StringType, DateType

schema = StructType().add("id", IntegerType(), True).add("name", StringType(), True).add("dept", IntegerType(), True).add("salary", IntegerType(), True).add("manager_id", IntegerType(), True).add("hired", DateType(), True)
reader = lambda mode: spark.read.format("csv").option("header", True).option("mode", mode).schema(schema).load("data/employees.csv")
reader("PERMISSIVE").show(3)
reader("DROPMALFORMED").show()
print(reader("DROPMALFORMED").count())

from pyspark.sql.functions import udf, col
from pyspark.sql.types import StringType

def grade(marks):
    if marks is None:
        return "absent"
    elif marks >= 85:
        return "A"
    elif marks >= 60:
        return "B"
    return "C"

students = spark.createDataFrame([("Ravi", 91), ("Mona", 64), ("Lena", None), ("Theo", 40), ("Uma", 88)], ["name", "marks"])
gradeUDF = udf(lambda m: grade(m), StringType())
students.withColumn("grade", gradeUDF(col("marks"))).groupBy("grade").count().orderBy("grade").show()
spark.udf.register("grade", grade)
students.createOrReplaceTempView("students")
spark.sql("select name, grade(marks) as grade from students where marks is not null and grade(marks) != 'C'").show()

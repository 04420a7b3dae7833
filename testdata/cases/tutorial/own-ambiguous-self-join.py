from pyspark.sql.functions import col

staff = spark.read.csv("data/employees.csv", header=True, inferSchema=True)
key = staff.columns[0]
bosses = staff.select(col(key).alias("boss_key"), col("name").alias("boss"), col("salary").alias("boss_salary"))
staff.join(bosses, staff.manager_id == bosses.boss_key).where(col("salary") > col("boss_salary") * 0.7).select("name", "boss").show()
avg = staff.groupBy("dept").avg("salary")
staff.join(avg, staff.dept == avg.dept).filter(staff.salary > avg["avg(salary)"]).select("name").show()

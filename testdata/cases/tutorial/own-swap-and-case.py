from pyspark.sql.functions import expr

seats = spark.createDataFrame(list(enumerate(["Abe", "Dot", "Eme", "Gus", "Jay"], start=1)), ["id", "student"])
seats.createOrReplaceTempView("seat")
spark.sql("""
SELECT CASE WHEN id % 2 = 1 AND id = (SELECT COUNT(*) FROM seat) THEN id WHEN id % 2 = 1 THEN id + 1 ELSE id - 1 END AS id, student
FROM seat ORDER BY id""").show()
seats.withColumn("side", expr("IF(id % 2 = 0, 'right', 'left')")).sort(seats.student.desc()).show(2)

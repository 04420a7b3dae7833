from pyspark import SparkContext
from pyspark.sql import SQLContext, Row

sc = SparkContext.getOrCreate()
sqlContext = SQLContext(sc)
lines = sc.textFile("data/employees.csv")
header = lines.first()
people = lines.filter(lambda l: l != header).map(lambda l: l.split(",")).map(lambda p: Row(id=int(p[0]), name=p[1]))
df = sqlContext.createDataFrame(people)
df.registerTempTable("people")
for row in sqlContext.sql("SELECT name FROM people WHERE id BETWEEN 2 AND 4").collect():
    print("Name: " + row.name)

# Parquet: filter and SQL
# Run this in the folder that holds data/. AQE is on unless you pass
# spark-submit the option --conf spark.sql.adaptive.enabled=false.
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[4]").config("spark.sql.session.timeZone", "UTC").getOrCreate()
sc = spark.sparkContext

df = spark.read.parquet("data/events")
df.filter(df.age > 30).show()
df.createOrReplaceTempView("events")
clicks_per_age = spark.sql("""
    SELECT age, COUNT(*) AS cnt
    FROM events
    WHERE event_type = 'click'
    GROUP BY age
""")
clicks_per_age.show(5)

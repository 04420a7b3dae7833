from pyspark.sql.functions import regexp_extract, to_timestamp, hour, col, desc

lines = ['10.0.0.1 - - [01/Aug/2023:00:00:01 -0400] "GET /a.html HTTP/1.0" 200 1839',
         '10.0.0.2 - - [01/Aug/2023:03:10:07 -0400] "GET /b.gif HTTP/1.0" 404 -',
         '10.0.0.1 - - [01/Aug/2023:03:15:00 -0400] "POST /a.html HTTP/1.0" 200 12']
raw = spark.createDataFrame(lines, "string")
logs = raw.select(regexp_extract("value", r"^(\S+)", 1).alias("host"),
                  to_timestamp(regexp_extract("value", r"\[(.*?)\]", 1), "dd/MMM/yyyy:HH:mm:ss Z").alias("time"),
                  regexp_extract("value", r'"\s(\d{3})', 1).cast("integer").alias("status"),
                  regexp_extract("value", r"\s(\d+)$", 1).cast("integer").alias("size")).na.fill({"size": 0}).cache()
logs.show()
logs.groupBy(hour("time").alias("hour")).count().sort(desc("count")).show()
print("404s: {0}".format(logs.filter(col("status") == 404).count()))

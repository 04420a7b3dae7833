import re
from operator import add
from pyspark.sql.functions import explode, split, lower, col

text = spark.read.text("data/words.txt")
print(text.count(), text.first())
print(text.filter(text.value.contains("a")).count())
counts = text.rdd.map(lambda r: r[0]).flatMap(lambda l: re.split(r"\W+", l)).map(lambda w: (w, 1)).reduceByKey(add)
print(sorted(counts.collect(), key=lambda p: (-p[1], p[0]))[:3])
text.select(explode(split(lower(col("value")), r"\s+")).alias("w")).groupBy("w").count().sort(col("count").desc(), "w").show(3)

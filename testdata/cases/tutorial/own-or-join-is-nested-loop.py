from pyspark.sql import functions as F

a = spark.createDataFrame([(1, "x@a", "555"), (2, "y@a", "556"), (3, None, "557")], "uid int, mail string, phone string")
b = spark.createDataFrame([(10, "x@a", "000"), (11, "q@a", "557")], "lead int, mail string, phone string")

slow = a.join(b, (a.mail == b.mail) | (a.phone == b.phone)).select("uid", "lead")
slow.explain()
slow.show()

fast = a.join(b, "mail").select("uid", "lead").union(a.join(b, "phone").select("uid", "lead")).distinct()
fast.explain()
fast.sort(F.asc("uid")).show()

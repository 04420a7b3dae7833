def read(mode, extra=""):
    return spark.read.csv("data/malformed.csv", "id INT, name STRING, amount INT" + extra, header=True, mode=mode)


read("PERMISSIVE").show()
read("PERMISSIVE", ", _corrupt_record STRING").show()
read("PERMISSIVE", ", _corrupt_record STRING").select("id", "_corrupt_record").show()
read("DROPMALFORMED").show()
read("DROPMALFORMED").select("name").show()
print(read("DROPMALFORMED").count(), read("FAILFAST").count())
print(read("FAILFAST").take(1))
print(read("PERMISSIVE").filter("amount > 15").count())
read("FAILFAST").collect()

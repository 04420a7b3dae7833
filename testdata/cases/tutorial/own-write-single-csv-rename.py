import glob, os, shutil

df = spark.read.json("data/visits_json").groupBy("page").count().orderBy("page")
df.repartition(1).write.format("com.databricks.spark.csv").option("header", "true").mode("overwrite").save("out/tmp")
part = glob.glob("out/tmp/part-*.csv")[0]
shutil.move(part, "out/pages.csv")
shutil.rmtree("out/tmp")
with open("out/pages.csv") as fh:
    print(fh.read())
print(os.listdir("out"))

from pyspark.sql.utils import AnalysisException

def has_column(df, name):
    try:
        df[name]
        return True
    except AnalysisException:
        return False

df = spark.read.json("data/visits_json")
print(has_column(df, "user_id"), has_column(df, "nope"))
try:
    spark.read.csv("data/absent.csv")
except AnalysisException as e:
    print("missing:", e.getErrorClass())
df.groupby("user_id").count().filter(df.count > 1).show()

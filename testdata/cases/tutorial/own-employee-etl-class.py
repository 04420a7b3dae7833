from pyspark.sql import SparkSession
from pyspark.sql import functions as F


class EmployeeJob:
    def __init__(self, spark, source, target):
        self.spark, self.source, self.target = spark, source, target

    def extract(self):
        return self.spark.read.csv(self.source, header=True, inferSchema=True)

    @staticmethod
    def transform(df):
        return (df.fillna({"dept": "unassigned", "salary": 0})
                  .withColumn("bonus", F.when(F.year("hired") < 2020, F.col("salary") * 0.1).otherwise(F.lit(1000)))
                  .withColumn("name", F.upper("name"))
                  .drop("manager_id"))

    def run(self):
        df = self.transform(self.extract())
        df.repartition(1).write.mode("overwrite").option("header", True).csv(self.target)
        return df


if __name__ == "__main__":
    spark = SparkSession.builder.appName("employees").getOrCreate()
    EmployeeJob(spark, "data/employees.csv", "out/employees").run().show(5)

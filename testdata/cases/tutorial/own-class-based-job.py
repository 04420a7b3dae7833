from pyspark.sql import SparkSession, functions as F

class Report:
    def __init__(self, spark, rate):
        self.spark = spark
        self.rate = rate

    def load(self):
        return self.spark.read.parquet("data/products")

    def run(self):
        rate = self.rate
        return self.load().rdd.map(lambda r: r.price * rate).sum()

    def broken(self):
        return self.load().rdd.map(lambda r: r.price * self.rate).sum()

report = Report(SparkSession.getActiveSession(), 2)
print(report.run())
print(report.broken())

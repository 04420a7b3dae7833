import logging
import sys
from pyspark.sql import SparkSession, DataFrame
from pyspark.sql import functions as F

logger = logging.getLogger(__name__)

def extract(spark: SparkSession) -> DataFrame:
    return spark.read.format("csv").options(header=True, inferSchema=True).load("data/orders_csv")

def only_large(df: DataFrame, floor: int = 1000) -> DataFrame:
    return df.filter(F.col("amt") >= floor)

def main():
    spark = SparkSession.builder.appName("etl").config("spark.executor.memory", "2g").config("spark.sql.shuffle.partitions", 5).getOrCreate()
    out = extract(spark).transform(only_large, floor=1500).dropDuplicates(["customer_id"]).withColumn("loaded", F.lit("today"))
    logger.info("writing")
    out.write.mode("overwrite").json("out/large")
    print(f"{spark.read.json('out/large').count():,} rows")
    spark.stop()

if __name__ == "__main__":
    main()

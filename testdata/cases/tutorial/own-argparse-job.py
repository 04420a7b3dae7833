import argparse
from pyspark.sql import SparkSession

def run(source, output, top):
    with SparkSession.builder.appName("Top countries").getOrCreate() as spark:
        spark.read.parquet(source).createOrReplaceTempView("orders")
        best = spark.sql(f"SELECT country, count(*) AS total FROM orders WHERE status = 'refunded' GROUP BY country ORDER BY total DESC, country LIMIT {top}")
        best.write.option("header", "true").mode("overwrite").csv(output)
        best.show()

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Top countries")
    parser.add_argument("--source", default="data/orders", help="where to read")
    parser.add_argument("--output", default="out/top")
    parser.add_argument("--top", type=int, default=3)
    args, _ = parser.parse_known_args()
    run(args.source, args.output, args.top)

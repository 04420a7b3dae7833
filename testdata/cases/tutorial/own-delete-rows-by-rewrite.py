import shutil
from pyspark.sql.functions import col

spark.read.parquet("data/customers").write.mode("overwrite").parquet("out/customers")
forget = [3, 7, 11]
current = spark.read.parquet("out/customers")
current.filter(~col("customer_id").isin(forget)).write.mode("overwrite").parquet("out/customers_tmp")
shutil.rmtree("out/customers")
shutil.move("out/customers_tmp", "out/customers")
print(spark.read.parquet("out/customers").count())

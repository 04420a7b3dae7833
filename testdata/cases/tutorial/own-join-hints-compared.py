a = spark.read.parquet("data/orders")
b = spark.read.parquet("data/products")
for hint in ["broadcast", "merge", "shuffle_hash", "shuffle_replicate_nl"]:
    joined = a.join(b.hint(hint), a.product_id == b.product_id)
    print(hint, joined.count())
a.join(b.hint("shuffle_hash"), "product_id").select("order_id", "category").explain()

saved = sc.accumulator(0)
batches = sc.accumulator(0)

def save(rows):
    batch = [r.asDict() for r in rows]
    if batch:
        batches.add(1)
        saved.add(len(batch))

df = spark.read.parquet("data/customers")
df.repartition(5).foreachPartition(save)
print(f"{saved.value} rows in {batches.value} batches")
counter = 0
def bump(row):
    global counter
    counter += 1
df.foreach(bump)
print(counter)

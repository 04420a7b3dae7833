import pandas as pd

df = spark.createDataFrame([(1, 1.0), (1, 2.0), (2, 3.0), (2, 5.0)], ("id", "v"))
df.groupBy("id").mean("v").show()

def centre(pdf):
    return pdf.assign(v=pdf.v - pdf.v.mean())

df.groupBy("id").applyInPandas(centre, schema="id long, v double").show()

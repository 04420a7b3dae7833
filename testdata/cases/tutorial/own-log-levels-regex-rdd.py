import re
from datetime import datetime
from pyspark.sql import Row

LOG = re.compile(r'^(?P<ts>\S+ \S+) \[(?P<level>\w+)\] (?P<msg>.*)$')
raw = ["2024-05-01 10:00:01 [INFO] started", "2024-05-01 10:00:07 [ERROR] disk full", "garbage", "2024-05-01 11:30:00 [ERROR] disk full", "2024-05-01 11:31:00 [WARN] slow"]

def parse(line):
    m = LOG.match(line)
    if m is None:
        return (line, 0)
    return (Row(ts=datetime.strptime(m["ts"], "%Y-%m-%d %H:%M:%S"), **{k: v for k, v in m.groupdict().items() if k != "ts"}), 1)

parsed = sc.parallelize(raw, 2).map(parse).cache()
good = parsed.filter(lambda s: s[1] == 1).map(lambda s: s[0])
print("Read %d lines, failed %d" % (parsed.count(), parsed.filter(lambda s: s[1] == 0).count()))
print(good.map(lambda r: (r.ts.hour, 1)).foldByKey(0, int.__add__).sortByKey().collect())
spark.createDataFrame(good).groupBy("level").count().orderBy("level").show()

def parseLine(line):
    fields = line.split(",")
    return (fields[0], fields[2], float(fields[3]) * 0.1 * (9.0 / 5.0) + 32.0)

lines = sc.parallelize(["ITE1,18000101,TMAX,-75", "ITE1,18000101,TMIN,-148", "EZE8,18000101,TMIN,-135", "EZE8,18000102,TMIN,-130", "ITE1,18000102,TMIN,-125", "GM01,18000101,PRCP,0"])
minTemps = lines.map(parseLine).filter(lambda x: "TMIN" in x[1]).map(lambda x: (x[0], x[2])).reduceByKey(lambda x, y: min(x, y))
for result in minTemps.collect():
    print(result[0] + "\t{:.2f}F".format(result[1]))

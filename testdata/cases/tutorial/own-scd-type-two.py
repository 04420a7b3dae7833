from datetime import date
from pyspark.sql import functions as F

dim = spark.createDataFrame([(1, "Lima", date(2023, 1, 1), None, True), (2, "Kyiv", date(2023, 1, 1), None, True)],
                            "id int, town string, since date, until date, current boolean")
updates = spark.createDataFrame([(2, "Riga"), (3, "Baku")], "id int, town string")
today = F.lit("2024-06-01").cast("date")

changed = dim.alias("d").join(updates.alias("u"), "id").where("d.town <> u.town").select("id", "d.*")
closed = dim.join(changed.select("id"), "id", "semi").withColumns({"until": today, "current": F.lit(False)})
kept = dim.join(updates, "id", "anti")
opened = updates.select("*", today.alias("since"), F.lit(True).alias("current"))
kept.unionByName(closed).unionByName(opened, allowMissingColumns=True).orderBy("id", "since").show()

from collections import namedtuple
from dataclasses import dataclass, asdict

Point = namedtuple("Point", ["x", "y"])

@dataclass
class Book:
    title: str
    pages: int

spark.createDataFrame([Point(1, 2.0), Point(3, 4.5)]).show()
books = [Book("Dune", 412), Book("Emma", 474)]
spark.createDataFrame(books).show()
df = spark.createDataFrame(map(asdict, books))
print([Book(**row.asDict()) for row in df.collect()])

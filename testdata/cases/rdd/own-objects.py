class Sale:
    def __init__(self, shop, amount):
        self.shop, self.amount = shop, amount
    def __repr__(self):
        return f"Sale({self.shop!r}, {self.amount})"
sales = sc.parallelize(range(8), 2).map(lambda n: Sale("ab"[n % 2], n))
print(sales.map(lambda s: (s.shop, s.amount)).groupByKey().mapValues(sorted).collect())
print(sales.map(repr).take(2))

import collections, contextlib, copy, csv, functools, hashlib, heapq, itertools as it, json, math, operator, random, re, statistics, string
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Decimal
from pprint import pprint
from typing import List, NamedTuple, Optional

P = collections.namedtuple("P", "x y")
class Q(NamedTuple):
    name: str
    age: Optional[int] = 3
p = P(1, y=2)
print(p, p.x, p[1], p == (1, 2), p._asdict(), p._replace(x=5), Q("a"), P._make([3, 4]), hash(p), [*p])
c, d = collections.Counter("abracadabra"), collections.defaultdict(list)
d["k"].append(1)
queue = collections.deque([1, 2, 3], maxlen=3)
queue.append(4)
print(c, c.most_common(2), c["z"], c + c, d, dict(d), collections.OrderedDict(a=1), queue, queue.popleft())
@dataclass(order=True)
class Item:
    name: str
    tags: List[str] = field(default_factory=list)
print(Item("a"), Item("a") == Item("a"), Item("a") < Item("b"), asdict(Item("b", ["x"])), copy.deepcopy([Item("c")]))

@functools.lru_cache(maxsize=None)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(80), functools.reduce(operator.add, [1, 2, 3]), functools.partial(int, base=2)("11"), operator.itemgetter(1, 0)("ab"))
print(sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a)), list(it.islice(it.count(5), 1, 6, 2)), list(it.chain("a", [1])))
print(list(it.product("ab", [1])), list(it.combinations(range(3), 2)), list(it.permutations("ab")), list(it.accumulate([1, 2, 3])))
print([(k, list(g)) for k, g in it.groupby("aab")], list(it.zip_longest("ab", [1])), heapq.nlargest(2, [1, 5, 3]), string.capwords("a bC"))
print(math.sqrt(2), math.ceil(2.1), math.log10(1000), math.log(8, 2), math.factorial(22), math.gcd(12, 18), math.fsum([0.1] * 10))
print(statistics.mean([1, 2, 3]), statistics.median([1, 2, 3, 4]), statistics.stdev([1.5, 2, 4]), statistics.mode("aab"))

random.seed(42)
xs = list(range(8))
random.shuffle(xs)
print(xs, random.random(), random.randint(1, 10 ** 12), random.choice("abc"), random.sample(range(100), 3), random.sample(xs, 7), random.uniform(1, 2))
print(random.choices("ab", [1, 9], k=4), random.choices("abc", k=2), round(random.gauss(0, 1), 9), random.Random("s").randrange(100), sum(random.randrange(9) for _ in range(999)))

day, at = date(2024, 2, 28), datetime.strptime("03/Jan/2024 1:05:09 PM", "%d/%b/%Y %I:%M:%S %p")
print([day + timedelta(2), at, at - datetime(2024, 1, 1), at.date()], day, at, timedelta(hours=-1.5), f"{at:%A %B %d %j}", day.weekday(), day < date.today())
print(hash(day), hash(at), datetime.fromisoformat("2024-01-02T03:04:05.6+02:00"), at.replace(tzinfo=timezone.utc).timestamp(), day.isocalendar()[1], timedelta(3) / 2)
x = Decimal("19.99")
print([x * 3, x / 3, x + 1, Decimal(10) / 4, Decimal("6.00") / 2, Decimal(0.5), round(x, 1), x.quantize(Decimal("0.1"), rounding=ROUND_HALF_UP)], f"{x * 100:,.1f}", x > 19.5, float(x), hash(x), Decimal("1E+3"))

m = re.match(r"(?P<word>\w+) (\d+)(x)?", "abc 12 rest")
print(m, m.groups(), m["word"], m.span(2), m.groupdict(), re.findall(r"\b\w{2}\b", "ab cde fg"), re.split(r"\W+", "a, b!"), re.fullmatch("a|ab", "ab"))
print(re.sub(r"(\w)(\d)", r"\2\1", "a1 b2"), re.sub(r"[^\w\s]", "", "é!"), re.compile("A(?=b)", re.I).sub(lambda m: m[0] * 2, "ab ac"), re.search("z", "a"))
doc = json.loads('{"b": [1, 2.5, null], "a": {"é": true}}')
print(doc, json.dumps(doc), json.dumps({1: (), "k": [1]}, indent=2), list(csv.reader(['a,"b,c"'])), hashlib.md5(b"a").hexdigest())
pprint({"zebra": list(range(25)), "apple": [("x" * 30, 1), ("y" * 40, 2)], "one": (1,)})

@contextlib.contextmanager
def section(name):
    try:
        yield name
    except KeyError as e:
        print("caught", e)
with section("s") as name:
    raise KeyError(name)

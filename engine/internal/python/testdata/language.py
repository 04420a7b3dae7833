def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    "doc"
    return a, b, c, rest, d, e, more
print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, z=7), f(*[1, 2], **{"d": 0}), f.__name__, f.__doc__)

def counter():
    n = 0
    def bump():
        nonlocal n
        n += 1
        return n
    return bump
c = counter()
print(c(), c(), [g() for g in [lambda: i for i in range(3)]], [g() for g in [lambda i=i: i for i in range(3)]])

total = 0
def add(x):
    global total
    total += x
add(2); add(3)
a, (b, *middle, z) = 1, "hello"
a, b = b, a
print(total, a, b, middle, z, 1 < 2 < 3, 1 < 2 > 3, 0 or "x", [] and 1, not None, 2 ** -1, -2 ** 2, 1 if a else 2)
print([(x, y) for x in range(3) if x for y in "ab"], {k: v for k, v in zip("ab", (1, 2))}, {*range(3), 9}, {**{1: 2}, 3: 4})
print([last for x in range(4) if (last := x * 2) > 2], last, sum(x for x in range(5)))
xs = list(range(10))
xs[1:3] = "abc"; del xs[::4]; xs += (1,)
print(xs, xs[::-2], xs[-3:], "héllo"[1:4], "abc"[::-1], (1, 2, 3)[1:], range(10)[2:8:3], 3 in range(1, 9, 2))

def evens(n):
    try:
        for i in range(n):
            if i % 2:
                continue
            yield i
        yield from "ab"
    finally:
        print("done")
print(list(evens(5)), next(iter([]), "empty"))
for i in range(2):
    while True:
        break
    else:
        print("never")
else:
    print("else", i)

class Shape:
    sides = 0
    def __init__(self, name):
        self.name = name
    def __repr__(self):
        return f"{type(self).__name__}({self.name!r})"
    def __eq__(self, other):
        return self.name == other.name
    def __hash__(self):
        return hash(self.name)
    def __lt__(self, other):
        return self.name < other.name
    @property
    def label(self):
        return self.name.upper()
    @label.setter
    def label(self, text):
        self.name = text
    @classmethod
    def make(cls):
        return cls("made")
    @staticmethod
    def twice(x):
        return 2 * x
class Square(Shape):
    sides = 4
    def __init__(self, name):
        super().__init__(name + "!")
    def __radd__(self, other):
        return other + self.sides
    def __iter__(self):
        yield from range(self.sides)
    def __call__(self, x):
        return x + 1
s = Square.make()
s.label = "b"
print(s, s.label, 1 + s, list(s), s(1), s.twice(4), sorted([s, Shape("a")]), s != Shape("b"), len({s, Shape("b")}), vars(s))
print(isinstance(s, (int, Shape)), issubclass(bool, int), Square, type(1.0), hasattr(s, "nope"))

class Quiet:
    def __enter__(self):
        return "in"
    def __exit__(self, kind, error, tb):
        print("out", kind, error)
        return True
class AppError(ValueError):
    def __init__(self, code):
        super().__init__(f"code {code}")
        self.code = code
with Quiet() as q, Quiet():
    raise AppError(7)
def attempt():
    try:
        try:
            1 / 0
        except (KeyError, ArithmeticError):
            raise
    except Exception as e:
        return repr(e), e.args
    finally:
        print("finally")
print(attempt())

def logged(fn):
    def wrapper(*args, **kwargs):
        return ("logged", fn(*args, **kwargs))
    return wrapper
@logged
def square(x: int) -> int | None:
    return x * x
print(square(x=3), 'a' "b" f"{a}", r"\n", b"\x00a", """x
y""", "\u00e9\x41\101", 1_000, 0xff, 1e3, .5, sep="|", end="!\n")

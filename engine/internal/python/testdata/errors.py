def two(a, b=1):
    pass
def unbound():
    x += 1
def unpack(v):
    a, b = v
for attempt in [
    lambda: 1 / 0, lambda: 1 % 0, lambda: 1.0 // 0, lambda: "a" + 1, lambda: 1 + "a", lambda: None * 2, lambda: "a" < 1,
    lambda: [][0], lambda: ()["a"], lambda: "a"[3], lambda: {}["k"], lambda: {[]: 1}, lambda: None[0], lambda: None.x,
    lambda: nope, unbound, lambda: int("1.5"), lambda: float("x"), lambda: int(None), lambda: len(1), lambda: list(1), lambda: 1(),
    two, lambda: two(1, 2, 3), lambda: two(1, a=2), lambda: two(1, c=2), lambda: unpack(1), lambda: unpack([1]), lambda: unpack("abc"),
    lambda: ",".join([1]), lambda: max([]), lambda: f"{'a':d}", lambda: f"{None:>3}", lambda: "%d" % "a", lambda: 1 in 2, lambda: [].pop(),
]:
    try:
        attempt()
    except Exception as e:
        print(type(e).__name__, e)

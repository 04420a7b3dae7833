print(2 ** 100, -(2 ** 63), 2 ** 64 // 3, -7 // 2, -7 % 3, 7 % -3, 7.5 // 2, -7.5 % 2, 10 ** 20 / 3, 1 << 70, ~5, True + True, divmod(-9, 4))
print(0.1 + 0.2, 1e16, 1e-5, 123456789.0, -0.0, 1.1 ** 10, 2 ** 0.5, float("inf"), int("-12"), int(3.9), int("ff", 16), pow(2, 10, 7))
print(round(2.5), round(2.675, 2), round(1250, -2), abs(-3), bin(5), hex(-255), 2 ** 53 + 1 == 2.0 ** 53, 1 == 1.0, (1, 2) < (1, 3))
print([hash(x) for x in (-1, 2 ** 61, 1.5, -0.1, "", "a", "hello world", "é", "€", "😀", b"ab", (1, "a"), (), frozenset([1, 2]), 10 ** 30)])
print(set("spark is fun".split()), {8, 1, 16, 33}, {"a", "b", "c", "d", "e", "f"}, {10, 20, 30, 40, 50}, set(range(0, 100, 7)))
a, b = set("abcdef"), set("defxyz")
print(a | b, a & b, a - b, a ^ b, a <= b, {x * 11 for x in range(9)}, frozenset([1]), set())
x, name = 1234567.891, "ab"
print(f"{x:,.2f}|{x:12.3e}|{0.256:.1%}|{42:05d}|{-42:+08.2f}|{name:>5}|{name:*^6}|{255:#x}|{x:g}|{100.0:.3}|{name=}|{7:{3}}|{{}}|{10**6:_}")
print("%s %5.2f %-4d| %05d %r %x %%" % ("a", 3.14159, 7, -42, "q", 255), "%(k)s" % {"k": 1}, "%d" % 3.7, "%s" % [1])
print("{} {} {k:>3}".format(1, "b", k=2), "{1}{0[0]}".format([5], 6), "{:.2f} {!r}".format(1, "a"))
s = "  Hello, Wörld, hi "
print(s.strip(), s.split(), s.split(",", 1), s.rsplit(",", 1), s.upper(), s.title(), s.find("W"), s.count("l"), s.replace("l", "L", 2))
print("a".center(4, "*"), "-5".zfill(4), "a=b=c".partition("="), "a\nb\n".splitlines(), "12".isdigit(), "ab".startswith(("x", "a")), "".split(","))
print("a.b!".translate(str.maketrans("", "", ".!")), "é".encode(), b"abc".decode("ascii"), repr("it's\t"), list(map(str.lower, "AB")), ord("a"), chr(98))
d = {"b": 1, "a": 2}
d.setdefault("c", []).append(1); d.update(z=0); del d["b"]; d["b"] = 9
print(d, d.items(), d.get("q"), d.pop("z"), list(d.values()), dict([(1, 2)]), dict.fromkeys("ab", 0), d.keys() & {"a"}, {1: 1} | {2: 2})
xs = [3, 1, 2]
xs.insert(1, 9); xs.remove(1); xs.sort(reverse=True); xs.append(xs)
print(xs, xs.pop() is xs, xs.index(3), [0] * 3, sorted("bAc", key=str.lower), sorted([(1, "b"), (1, "a"), (0, "z")], key=lambda p: p[0], reverse=True))
print(max([], default=0), min(3, 1, 2), max(["aa", "b"], key=len), any([0, 1]), all([]), list(enumerate("ab", 1)), list(reversed(range(3))), list(filter(None, [0, 1])))

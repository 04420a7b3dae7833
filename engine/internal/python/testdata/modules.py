import base64, bisect, calendar, uuid, zlib
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor, as_completed
from multiprocessing.pool import ThreadPool

print(calendar.month_name[9], calendar.month_abbr[1], calendar.day_name[2], calendar.day_abbr[6])
print(calendar.monthrange(2024, 2), calendar.isleap(1900), calendar.isleap(2000))
print(base64.b64encode(b"stage"), base64.b64decode("c3RhZ2U="), zlib.crc32(b"stage"))
print(bisect.bisect([1, 3, 3, 5], 3), bisect.bisect_left([1, 3, 3, 5], 3))
print([len(part) for part in str(uuid.uuid4()).split("-")], len({uuid.uuid4().hex for _ in range(50)}))

with ThreadPoolExecutor(max_workers=2) as pool:
    print(list(pool.map(pow, [2, 3], [3, 2])))
    failed = pool.submit(int, "x")
    print(sorted(f.result() for f in as_completed([pool.submit(abs, n) for n in (-1, -2)])))
try:
    failed.result()
except ValueError as error:
    print(error)
print(ThreadPool(2).map(str, [1, 2]))


class Step(ABC):
    @abstractmethod
    def run(self):
        pass


class Load(Step):
    def run(self):
        return "loaded"


print(Load().run())

import random, sys

random.seed(3)
print(random.normalvariate(10, 2), random.randint(0, sys.maxsize), random.randint(-3, 3))

import argparse
from enum import Enum, auto


class Level(Enum):
    LOW = auto()
    HIGH = auto()
    OFF = "off"

    def label(self):
        return self.name.title()


print(list(Level), len(Level), Level(2), Level["OFF"].value, Level.LOW.label(), Level(1) is Level.LOW, Level.LOW == 1, f"{Level.OFF}")
parser = argparse.ArgumentParser(description="job")
parser.add_argument("-n", "--max-rows", type=int, default="3")
parser.add_argument("--dry", action="store_true")
parser.add_argument("path", nargs="?")
print(parser.parse_args([]), vars(parser.parse_known_args([])[0]))

import ast, csv, itertools

print(ast.literal_eval(" [1, -2.5, {'a': (None, True)}, 'x' 'y']"), list(itertools.pairwise("abc")))
for text in ("open('f')", "[1,", "x"):
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError) as error:
        print(type(error).__name__)
print(list(csv.DictReader(["a;b", "1;2", "3"], delimiter=";")), list(csv.DictReader(["1,2"], fieldnames=["x", "y"])))

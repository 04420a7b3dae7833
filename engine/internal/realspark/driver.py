"""Runs scripts on real Spark for Stagecraft, a statement at a time.

A request appears as request.json beside this file. The answer goes to the file
that the request names, and then DONE to standard output, which Spark writes to as well.
"""

import ast
import contextlib
import io
import json
import os
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyspark
from pyspark.sql import SparkSession

Json = dict[str, Any]

DONE = "stagecraft: done"
FILENAME = "script.py"


class Delegating(type):
    """Spark 4 imports SparkContext at each use, so it asks the stand-in for the real class's state."""

    def __getattr__(cls, name: str) -> Any:
        return getattr(type(RunningContext.context), name)


class RunningContext(metaclass=Delegating):
    """Stands in for SparkContext: a script that starts Spark itself gets the one that logs its events."""

    context: Any = None

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        return cls.context

    @classmethod
    def getOrCreate(cls, *args: object, **kwargs: object) -> Any:
        return cls.context


def statements(request: Json, spark: SparkSession) -> list[tuple[int, Callable[[], object]]]:
    scope = {"__name__": "__main__", "spark": spark, "sc": spark.sparkContext, "display": lambda df: df.show()}
    found: list[tuple[int, Callable[[], object]]] = [(s["line"], partial(run_sql, spark, s["text"])) for s in request["sql"] or []]
    for statement in ast.parse(request["python"], FILENAME).body:
        found.append((statement.lineno, partial(exec, compile(ast.Module([statement], []), FILENAME, "exec"), scope)))
    return sorted(found, key=lambda entry: entry[0])


def run_sql(spark: SparkSession, text: str) -> None:
    result = spark.sql(text)
    if result.columns == ["plan"] and text.lstrip().upper().startswith("EXPLAIN"):
        print(result.collect()[0][0])
    elif result.columns:
        result.show()


def describe(error: BaseException, line: int) -> Json:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILENAME]
    message, _, detail = str(error).strip().partition("\n")
    return {"type": type(error).__name__, "message": message, "detail": detail[:4000], "line": lines[-1] if lines else line}


def run_steps(request: Json, spark: SparkSession) -> list[Json]:
    try:
        todo = statements(request, spark)
    except SyntaxError as error:
        return [{"line": error.lineno or 1, "error": describe(error, error.lineno or 1)}]
    steps: list[Json] = []
    for line, run in todo:
        step: Json = {"line": line}
        steps.append(step)
        if RunningContext.context._jsc:
            RunningContext.context.setLocalProperty(request["property"], str(line))
        ended = False
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                run()
            except (Exception, SystemExit) as error:
                ended = True
                if not isinstance(error, SystemExit) or error.code:
                    step["error"] = describe(error, line)
        step["output"] = printed.getvalue()
        if ended:
            break
    return steps


def answer(request: Json) -> Json:
    builder = SparkSession.Builder()
    for key, value in request["settings"].items():
        builder = builder.config(key, value)
    spark = builder.getOrCreate()
    RunningContext.context, real = spark.sparkContext, pyspark.SparkContext
    parallelism = spark.sparkContext.defaultParallelism
    setattr(pyspark, "SparkContext", RunningContext)
    try:
        return {"spark": spark.version, "parallelism": parallelism, "steps": run_steps(request, spark)}
    finally:
        setattr(pyspark, "SparkContext", real)
        spark.stop()
        # A builder keeps its settings, and the next script must not inherit them.
        getattr(SparkSession.builder, "_options", {}).clear()


def end_with(parent: int, home: Path) -> None:
    """Nobody else would stop a script that is still running when Stagecraft has gone."""
    while os.getppid() == parent and home.exists():
        time.sleep(0.1)
    os._exit(1)


def main() -> None:
    inbox = Path(__file__).with_name("request.json")
    threading.Thread(target=end_with, args=(os.getppid(), inbox.parent), daemon=True).start()
    while True:
        while not inbox.exists():
            time.sleep(0.02)
        request = json.loads(inbox.read_bytes())
        inbox.unlink()
        Path(request["answer"]).write_text(json.dumps(answer(request)))
        print("\n" + DONE, flush=True)


if __name__ == "__main__":
    main()

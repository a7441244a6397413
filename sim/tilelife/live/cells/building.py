"""What the build asks of a page's cells. This runs in the build's sandbox."""

import ast
import dataclasses
import json
import math
import random
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from numbers import Number
from pathlib import Path
from typing import Literal, SupportsFloat, TypedDict

from tilelife.errors import LimitError, TileLifeError
from tilelife.live.cells.notebook import Notebook
from tilelife.live.cells.outputs import CellOutput, encodable

MAX_QUOTED = 1_000
MAX_DATA = 1_000_000

Sort = Literal["whole", "number", "other", "undefined"]


class Task(TypedDict):
    """A cell to run, or an expression to give as text or as plain data."""

    kind: Literal["cell", "failing cell", "text", "data"]
    source: str
    name: str


class Result(TypedDict):
    """An expression's `value` is its text, or its data as JSON."""

    task: int
    outputs: list[CellOutput]
    value: str
    sort: Sort


def carry_out(job: str, send: Callable[[str], object]) -> None:
    """Sends each task's number as it begins, and then its result. It ends at a cell that fails."""
    given = json.loads(job)
    for name, data in given["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b64decode(data))
    notebook, tasks = Notebook(), given["tasks"]
    # An expression whose names are not defined yet is tried again after the last cell.
    waiting = list(range(len(tasks)))
    for turn, number in enumerate(waiting):
        send(str(number))
        result = _result(notebook, tasks[number], number)
        if result["sort"] == "undefined" and turn < len(tasks):
            waiting.append(number)
            continue
        send(json.dumps(result))
        if tasks[number]["kind"] == "cell" and any(o["kind"] == "error" for o in result["outputs"]):
            return


def _result(notebook: Notebook, task: Task, number: int) -> Result:
    result: Result = {"task": number, "outputs": [], "value": "", "sort": "other"}
    if task["kind"] in ("cell", "failing cell"):
        result["outputs"] = notebook.run(task["source"], task["name"])
        return result
    # Readers run only the cells, and must draw the same random numbers.
    state = random.getstate()
    with notebook.capturing() as result["outputs"]:
        try:
            expression, spec = _parsed(task["source"])
            value = eval(compile(expression, "", "eval"), notebook.names)
        except (NameError, SyntaxError):
            result["sort"] = "undefined"
            raise
        if task["kind"] == "data":
            result["value"] = _within(json.dumps(_plain(value)), MAX_DATA)
        else:
            result["value"] = _within(encodable(format(value, spec)), MAX_QUOTED)
            if isinstance(value, Number) and not isinstance(value, bool):
                result["sort"] = "whole" if isinstance(value, int) and not spec else "number"
    random.setstate(state)
    return result


def _parsed(source: str) -> tuple[ast.Expression, str]:
    """An expression, and the format after its colon, as in an f-string."""
    try:
        return ast.parse(source, mode="eval"), ""
    except SyntaxError:
        if ":" not in source:
            raise
    expression, _, spec = source.rpartition(":")
    return ast.parse(expression, mode="eval"), spec.strip()


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise LimitError(f"this value has {len(text):,} characters, and the limit is {limit:,}")
    return text


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return encodable(value) if isinstance(value, str) else value
    if isinstance(value, SupportsFloat):
        return float(value) if math.isfinite(value) else None
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, tuple) and (names := getattr(value, "_fields", None)):
        value = dict(zip(names, value, strict=True))
    if isinstance(value, Mapping):
        return {encodable(str(key)): _plain(each) for key, each in value.items()}
    if isinstance(value, Iterable):
        return list(map(_plain, value))
    raise TileLifeError(f"data is numbers and text, in lists and dicts, not {value!r:.40}")

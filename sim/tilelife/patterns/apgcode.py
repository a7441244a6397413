"""Catagolue's names for objects, such as xq4_153, which spell out the object.

`object_names` writes them, and extends them to other boards.
"""

import re
from collections import Counter
from collections.abc import Iterator

from tilelife.errors import LimitError, Position
from tilelife.patterns.sheet import Sheet

APGCODE = re.compile(r"\s*(x[spqgt]\d+|yl\d+|ov|zz)_", re.IGNORECASE)
MAX_LENGTH = 100_000
MOST_LAYERS = 8

_GAPS = {"w": 2, "x": 3}


def read_apgcode(lines: list[str]) -> Sheet:
    (number, line), *others = [(n, line) for n, line in enumerate(lines, 1) if line.strip()]
    if others:
        raise Position(others[0][0]).error("give one apgcode at a time")
    if len(line) > MAX_LENGTH:
        raise Position(number).error(f"an apgcode's limit is {MAX_LENGTH:,} characters", LimitError)
    # Catagolue's addresses end in the code, a slash and the rule.
    code, _, setting = line.strip().partition("/")
    prefix, _, body = code.lower().partition("_")
    if not prefix.startswith("x"):
        raise Position(number).error(
            f"{prefix[:20]}_ codes name a pattern but do not hold its cells"
        )
    start = len(line) - len(line.lstrip()) + len(prefix) + 2
    sheet = Sheet((), setting or None, Position(number), name=code.lower())
    if "@" in setting or "%" in setting or ":" in body:
        from tilelife.patterns import object_names

        object_names.read_setting(setting, sheet)
    states = Counter[tuple[int, int]]()
    if ":" in body:
        states.update(object_names.read_places(body, sheet))
    elif body.count("-") >= MOST_LAYERS:
        raise Position(number).error(f"a name has up to {MOST_LAYERS} parts, one for each bit")
    else:
        for bit, layer in enumerate(re.finditer(r"(?:^|(?<=-))[^-]*", body)):
            cells = _cells(layer[0], number, start + layer.start())
            states.update(dict.fromkeys(cells, 1 << bit))
    sheet.runs = runs = [(x, y, 1, state) for (x, y), state in states.items()]
    if not runs:
        raise Position(number, start).error("the apgcode holds no cells")
    if prefix.startswith("xs") and prefix[2:] != str(len(runs)):
        raise Position(number).error(
            f"{prefix[:20]} gives the population, but there are {len(runs)}"
        )
    return sheet


def _cells(body: str, line: int, start: int) -> Iterator[tuple[int, int]]:
    x = top = 0
    for item in re.finditer(r"y[0-9a-z]|.", body):
        text, place = item.group(), Position(line, start + item.start())
        if text == "z":
            x, top = 0, top + 5
        elif text in _GAPS:
            x += _GAPS[text]
        elif len(text) == 2:
            x += 4 + int(text[1], 36)
        elif re.match("[0-9a-v]", text):
            yield from ((x, top + bit) for bit in range(5) if int(text, 32) >> bit & 1)
            x += 1
        elif text == "_":
            raise place.error("apgcodes with more than two states are not supported")
        else:
            raise place.error(f"unexpected {text!r} in an apgcode")

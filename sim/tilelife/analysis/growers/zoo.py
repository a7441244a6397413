"""The growers on record: a line that gives the format, and then each as a line of JSON."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from pkgutil import get_data

from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.kinds import KINDS
from tilelife.errors import TileLifeError
from tilelife.rules import AnyRule

TABLE = Path("data/growers.jsonl")
HEADER = {"format": "tilelife-growers", "version": 1}


@cache
def all_growers() -> list[Grower]:
    # In a page this package is a zip file, which only its loader can read.
    return read_table(get_data(__package__, TABLE.as_posix()) or b"")


def growers_on(tiling_id: str) -> list[Grower]:
    return [grower for grower in all_growers() if grower.tiling == tiling_id]


def as_recorded(rule: AnyRule, grower: Grower) -> str:
    """The rule's spelling, less any counts that no tile of the grower's tiling can have."""
    if counts := rule.counting:
        possible = frozenset(range(max(grower.world.degrees) + 1))
        rule = replace(counts, birth=counts.birth & possible, survival=counts.survival & possible)
    return str(rule)


def distinct(growers: Iterable[Grower]) -> list[Grower]:
    """The smallest of each species under each rule: guns first, and the smallest of a kind."""
    kept: dict[object, Grower] = {}
    for it in sorted(growers, key=lambda it: (KINDS.index(it.kind), len(it.form.cells), it.form)):
        kept.setdefault((it.tiling, it.reading, it.rule, it.species), it)
    return list(kept.values())


def read_table(data: bytes) -> list[Grower]:
    header, *rows = map(json.loads, data.splitlines())
    if header != HEADER:
        raise TileLifeError("The table of growers is from another version of tilelife.")
    return list(map(Grower.from_json, rows))


def table_text(growers: Iterable[Grower]) -> str:
    rows = [HEADER, *(grower.to_json() for grower in growers)]
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)

"""The ships on record, in one table for each k, so that a page need fetch only one."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tilelife.analysis.objects import Form
from tilelife.analysis.ships.ship import Ship
from tilelife.errors import TileLifeError
from tilelife.tilings.loading import ReadSite

FOLDER = Path(__file__).parent / "data"
TABLES = tuple(f"k{k}.tsv" for k in range(1, 8))
SITE_FOLDER = "ships/"

FORMAT = "# tilelife-zoo 1"
COLUMNS = (
    *("tiling", "neighbours", "reading", "rule", "period", "shift", "least_rule", "greatest_rule"),
    *("growth", "plain_soups_with_it", "plain_soups", "soups_with_it", "soups", "cells"),
)


class Find(NamedTuple):
    """A ship, how soups grow under its rule, and how many of them gave it."""

    ship: Ship
    growth: str
    plain_soups_with_it: int
    plain_soups: int
    soups_with_it: int
    soups: int

    @property
    def merit(self) -> tuple[bool, bool]:
        """Least for a find that meets Bays's conditions."""
        return self.growth != "bounded", not self.plain_soups_with_it

    def to_json(self) -> dict[str, object]:
        return {**self.ship.to_json(), **dict(zip(self._fields[1:], self[1:], strict=True))}


def best_first(finds: Iterable[Find]) -> list[Find]:
    def rank(find: Find) -> tuple[object, ...]:
        is_other_reading = find.ship.reading != "absolute"
        share = find.plain_soups_with_it / max(find.plain_soups, 1)
        form = find.ship.form
        return find.merit, is_other_reading, -share, len(form.cells), form

    return sorted(finds, key=rank)


def read_packaged(table: str) -> bytes:
    return (FOLDER / table).read_bytes()


def finds_on(tiling_id: str, read_site: ReadSite | None = None) -> list[Find]:
    """The recorded ships of one tiling, the best by Bays's conditions first."""
    return [_find(row) for row in _rows(table_of(tiling_id), read_site) if row[0] == tiling_id]


def all_finds(read_site: ReadSite | None = None) -> list[Find]:
    return [_find(row) for table in TABLES for row in _rows(table, read_site)]


def table_of(tiling_id: str) -> str:
    numbered = re.fullmatch(r"V?(k[2-7])-\d+", tiling_id)
    return f"{numbered[1]}.tsv" if numbered else TABLES[0]


def table_text(finds: Iterable[Find]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, "", "ignore", delimiter="\t", lineterminator="\n")
    writer.writeheader()
    for find in finds:
        form = find.ship.form
        cells = " ".join(f"{i},{j},{slot}" for i, j, slot in form.cells)
        writer.writerow(find.to_json() | {"shift": "{},{}".format(*form.shift), "cells": cells})
    return f"{FORMAT}\n{text.getvalue()}"


@lru_cache(maxsize=len(TABLES))
def _rows(table: str, read_site: ReadSite | None) -> list[list[str]]:
    # The browser's wheel leaves the tables out, so that no page waits for them.
    data = read_site(SITE_FOLDER + table) if read_site else read_packaged(table)
    header, _, *lines = data.decode().splitlines()
    if header != FORMAT:
        raise TileLifeError(f"The table of ships {table} is from another version of tilelife.")
    return list(csv.reader(lines, delimiter="\t"))


def _find(row: list[str]) -> Find:
    tiling, neighbours, reading, rule, period, shift, least, greatest, growth, *counts, cells = row
    di, dj = map(int, shift.split(","))
    tiles = tuple((int(i), int(j), int(s)) for i, j, s in (t.split(",") for t in cells.split()))
    form = Form(tiles, int(period), (di, dj))
    ship = Ship(tiling, neighbours, reading, rule, form, least, greatest)
    return Find(ship, growth, *map(int, counts))

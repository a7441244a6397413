"""Names that hold their object: the apgcode, and ours for the boards that it does not cover.

A full name is `prefix_body/rule@tiling+key=value`. docs/census.md gives the format.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from urllib.parse import quote, unquote

from tilelife.patterns.pattern import Pattern
from tilelife.patterns.sheet import Sheet, whole_number
from tilelife.patterns.sheet_map import SheetMap
from tilelife.patterns.writing import extended_rule, on_sheet
from tilelife.spaces.space import T
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.names import SQUARE, usual_id

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39
_PLACES = "at:"
_PLACE = re.compile(r"(?:(h[0-9a-f]*)|(-?\d+)(?:,(-?\d+))?)(?:=([1-9]\d{0,2}))?")


def lattice_body(tiling: Tiling, cells: Mapping[Tile, int]) -> str:
    """The cells as RLE would lay them, in Wechsler's format: once for each bit of their states."""
    laid = on_sheet(cells, SheetMap(tiling))
    assert laid
    rows, (left, top) = laid
    return "-".join(
        _wechsler((x - left, y - top) for y, x, state in rows if state >> bit & 1)
        for bit in range(max(cells.values()).bit_length())
    )


def places_body(cells: Mapping[T, int]) -> str:
    """A tiling that never repeats has no second place just like the first, so tiles are listed."""
    return _PLACES + ".".join(
        (",".join(map(str, tile)) if isinstance(tile, tuple) else str(tile))
        + (f"={state}" if state > 1 else "")
        for tile, state in sorted(cells.items())
    )


def full_name(code: str, setting: Pattern) -> str:
    """With all that it takes to open it. Life on squares goes without saying."""
    _, keys = extended_rule(setting)
    keys = {key: keys[key] for key in ("level", "neighbours", "reading") if key in keys}
    rule, tiling = setting.rule or "B3/S23", setting.tiling or SQUARE
    if not keys and usual_id(tiling) == SQUARE:
        return code if rule == "B3/S23" else f"{code}/{_quoted(rule)}"
    return "+".join([f"{code}/{_quoted(rule)}@{_quoted(tiling)}", *map("=".join, keys.items())])


def usual_name(code: str, setting: Pattern) -> str:
    """On squares the apgcode, which is the same under every rule. Elsewhere the full name."""
    return code if usual_id(setting.tiling or SQUARE) == SQUARE else full_name(code, setting)


def read_setting(setting: str, sheet: Sheet) -> None:
    rule, at, board = setting.partition("@")
    tiling, *keys = board.split("+")
    sheet.rule = unquote(rule + at + tiling) or None
    sheet.extension = dict(key.lower().partition("=")[::2] for key in keys)


def read_places(body: str, sheet: Sheet) -> dict[tuple[int, int], int]:
    """The states of a sheet's cells. Hyperbolic tiles are also entered in its `tiles`."""
    place, states = sheet.rule_place, {}
    if not body.startswith(_PLACES) or "level" not in sheet.extension:
        raise place.error("a name that lists tiles looks like xs2_at:4.7/B3/S1@hat+level=3")
    for text in body.removeprefix(_PLACES).split("."):
        if not (found := _PLACE.fullmatch(text)):
            raise place.error(f"{text[:30]!r} in this name is not a tile")
        path, x, y, state = found.groups()
        if path:
            x = str(len(sheet.tiles))
            sheet.tiles.append(path)
        column, row = (whole_number(n or "0", "a tile's number", place) for n in (x, y))
        states[column, -row] = int(state or 1)
    return states


def _quoted(text: str) -> str:
    """Safe in a shell, and as a path, which would lose one of two slashes."""
    return quote(text, safe="/,:").replace("//", "/%2F")


def _wechsler(cells: Iterable[tuple[int, int]]) -> str:
    strips: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in cells:
        strips[y // _STRIP][x] |= 1 << y % _STRIP
    return "z".join(_strip(strips[number]) for number in range(max(strips, default=0) + 1))


def _strip(columns: Mapping[int, int]) -> str:
    text, reached = "", 0
    for x, bits in sorted(columns.items()):
        whole, gap = divmod(x - reached, _LONGEST_GAP)
        rest = ("", "0", "w", "x")[gap] if gap < 4 else f"y{_DIGITS[gap - 4]}"
        text += "yz" * whole + rest + _DIGITS[bits]
        reached = x + 1
    return text

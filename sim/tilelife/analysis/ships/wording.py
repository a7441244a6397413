"""A find in words, as the command line, the zoo and the explorer all say it."""

from collections.abc import Sequence

from tilelife.analysis.found import Discovery
from tilelife.analysis.ships.ship import Ship
from tilelife.analysis.ships.zoo import Find
from tilelife.analysis.speed import UNIT, part_of_c, rounded, with_unit
from tilelife.messages import Message

SPEED_NOTE = f"Speed is in {UNIT}."


def title(ship: Ship) -> str:
    return f"Period {ship.form.period}, {len(ship.form.cells)} tiles"


def frequency(find: Find) -> str:
    if not find.plain_soups_with_it:
        return "only from symmetric soup"
    return Message("{count:,} of {all:,} plain soups", find.plain_soups_with_it, find.plain_soups)


def speed_in_words(found: Discovery) -> str:
    if not found.speed:
        return "0"
    usual = part_of_c(found.tiling, found.form.shift, found.form.period)
    return with_unit(found.speed) + (f" ({usual})" if usual else "")


def rule_in_words(found: Discovery) -> str:
    is_normalized = found.reading == "normalized"
    return Message("{rule!s}, normalized", found.rule) if is_normalized else found.rule


def facts(find: Find) -> dict[str, str]:
    ship = find.ship
    ends = ship.least_rule, ship.greatest_rule
    return {
        "name": ship.form.name,
        "rule": rule_in_words(ship),
        "period": str(ship.form.period),
        "tiles": str(len(ship.form.cells)),
        "speed": rounded(ship.speed),
        "range": ship.rule if ends[0] == ends[1] else Message("{first!s} to {last!s}", *ends),
        "frequency": frequency(find),
        "growth": find.growth,
    }


def ship_table(finds: Sequence[Find]) -> list[str]:
    columns = ["name", "rule", "period", "speed", "growth", "frequency"]
    rows = [[find.ship.tiling, *map(facts(find).__getitem__, columns)] for find in finds]
    return aligned(["tiling", *columns], rows)


def aligned(heads: list[str], rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (heads, *rows)]

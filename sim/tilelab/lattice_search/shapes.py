"""Which of Life's ships in the catalogue are one ship, flying in a strip that tilings share."""

import hashlib
from collections.abc import Iterable
from functools import cache

from tilelab.lattice_search import records
from tilelife.analysis.congruence import congruence_key
from tilelife.analysis.ships.ship import Ship
from tilelife.tilings.geometry import to_world

# A row for every ship of this part of the campaign, of which the zoo keeps only some.
PART, TABLE = "life", "shapes.tsv"


class ShapeRow(records.Searched):
    name: str
    shape: str


def shape_of(ship: Ship) -> str:
    """A digest that is the same for congruent ships."""
    phases = ship.world.phases(ship.form.states, ship.form.period)
    travel = complex(*to_world(ship.ground.basis, *ship.form.shift))
    key = congruence_key(ship.world.space, phases, travel)
    return hashlib.sha256(repr(key).encode()).hexdigest()[:12]


def rows_of(ships: Iterable[Ship], soups: int) -> list[ShapeRow]:
    return [
        ShapeRow(
            part=PART,
            tiling=ship.tiling,
            reading=ship.reading,
            rule=ship.rule,
            soups=soups,
            name=ship.form.name,
            shape=shape_of(ship),
        )
        for ship in sorted(ships, key=lambda ship: ship.form.name)
    ]


def table_text(rows: list[ShapeRow]) -> str:
    return records.table_text(ShapeRow.__annotations__, rows)


@cache
def recorded() -> list[ShapeRow]:
    return records.recorded(records.FOLDER / TABLE, ShapeRow)

"""Ships aimed at one point. Each collision depends on the ships, the seed and its number."""

from collections.abc import Iterable, Sequence
from math import ceil, dist, hypot
from random import Random
from typing import NamedTuple

from tilelife.analysis.growers.kinds import middle
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.editing import transformed, translated
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import minus, to_lattice, to_world

SHIPS_AT_ONCE = (2, 2, 3, 3, 4)
RUN_UP = 5  # in tile widths, as is the next
SCATTER = 4


class AimedShip(NamedTuple):
    """A ship in one phase, facing one way."""

    cells: States
    centre: Point
    radius: float
    velocity: Point
    lead: int  # generations that it takes to come from well clear of its target

    def about(self, tiling: Tiling, point: Point) -> States:
        """Its cells, with their centre as near the point as the lattice allows."""
        i, j = map(round, to_lattice(tiling.basis, minus(point, self.centre)))
        return translated(self.cells, (i, j))


def flights_of(sandbox: PlaneSandbox, forms: Iterable[Form]) -> list[list[AimedShip]]:
    """The phases of each ship on each heading."""
    tiling, flights = sandbox.tiling, []
    for form in forms:
        phases = sandbox.phases(form.states, form.period)
        for symmetry in sandbox.turns:
            x, y = to_world(symmetry.axes, *to_world(tiling.basis, *form.shift))
            velocity, turned = (x / form.period, y / form.period), []
            for phase in phases:
                cells = transformed(phase, symmetry)
                centre = middle(tiling, cells)
                radius = max(dist(tiling.centre(tile), centre) for tile in cells)
                lead = (2 * radius + RUN_UP * tiling.tile_size) / hypot(*velocity)
                turned.append(AimedShip(cells, centre, radius, velocity, ceil(lead)))
            flights.append(turned)
    return flights


def collision(tiling: Tiling, flights: Sequence[list[AimedShip]], random: Random) -> set[Tile]:
    drawn = [random.choice(random.choice(flights)) for _ in range(random.choice(SHIPS_AT_ONCE))]
    lead = max(flight.lead for flight in drawn)
    cells: set[Tile] = set()
    # Two on one heading would start on top of each other.
    for flight in {tuple(round(v, 6) for v in it.velocity): it for it in drawn}.values():
        x, y = (
            random.uniform(-SCATTER, SCATTER) * tiling.tile_size - lead * speed
            for speed in flight.velocity
        )
        cells.update(flight.about(tiling, (x, y)))
    return cells

"""Gliders on endless tilings, which have no period. That one leaves for good is not proved."""

from collections.abc import Iterable
from itertools import combinations
from math import dist

from tilelife.analysis.census.runs import cells_in
from tilelife.analysis.census.sightings import Sightings
from tilelife.analysis.objects import ObjectType
from tilelife.patterns.object_names import places_body
from tilelife.spaces.space import Space, TileName

TRAVELLER = "traveller"
LARGEST_TRAVELLER = 100
# On a flat tiling some gliders go round wide loops, so they are followed for longer.
FLAT_FLIGHT, CURVED_FLIGHT = 1024, 256
_SLOWEST = 1 / 64  # tile widths a generation


def travellers(
    space: Space[TileName], found: Sightings, window: int, home: TileName
) -> list[ObjectType]:
    """None, unless all that is unknown has stayed small and gone out from `home`, past the ash."""
    if window < (CURVED_FLIGHT if space.is_curved else FLAT_FLIGHT):
        return []
    ground = space.tiling

    def apart(one: TileName, other: TileName) -> float:
        return dist(ground.centre(one), ground.centre(other)) / ground.tile_size

    def out(tiles: Iterable[TileName]) -> list[float]:
        """In the hyperbolic plane a tile's name is a path from the middle."""
        return [len(it) if isinstance(it, str) else apart(it, home) for it in tiles]

    ash = max(out(tile for it, _, _ in found.known for tile in it.marks), default=0)
    flights = [(cells_in(it.marks, 0), cells_in(it.marks, 1)) for it, _, _ in found.unknown]
    for first, last in flights:
        if not last or max(len(first), len(last)) > LARGEST_TRAVELLER:
            return []
        if min(out(last)) < max(ash, *out(first)) + _SLOWEST * window:
            return []
    # In the hyperbolic plane, any two that go outwards part.
    for (first, last), (others_first, others_last) in combinations(flights, 2):
        if not space.is_curved and apart(min(last), min(others_last)) < apart(
            min(first), min(others_first)
        ):
            return []
    return [
        ObjectType(
            TRAVELLER, f"xt{len(first)}_{places_body(first)}", TRAVELLER, 0, (0, 0), len(first)
        )
        for first, _ in flights
    ]

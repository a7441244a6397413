"""Two ships side by side on one heading, where each may stir up what the other leaves."""

from collections.abc import Sequence
from math import dist
from random import Random

from tilelab.grower_search.collisions import AimedShip
from tilelife.tilings import Tile, Tiling

ROOM = 6  # tile widths between two ships that can still touch, as one of them flares


def flotilla(tiling: Tiling, flights: Sequence[list[AimedShip]], random: Random) -> set[Tile]:
    """The second may be the first in another phase, its mirror image, or any other as fast."""
    first = random.choice(phases := random.choice(flights))
    abreast = [it for it in flights if dist(it[0].velocity, first.velocity) < 1e-6]
    others = random.choice(abreast)
    reach = (
        sum(max(it.radius for it in each) for each in (phases, others)) + ROOM * tiling.tile_size
    )
    at = random.uniform(-reach, reach), random.uniform(-reach, reach)
    return {*first.about(tiling, (0, 0)), *random.choice(others).about(tiling, at)}

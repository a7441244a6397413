"""Numbers about a pattern too far in the future to be reached a generation at a time."""

from functools import lru_cache
from math import dist

from tilelife.drawing.rects import middle_of
from tilelife.engine.lattice.quadtree import Quadtree
from tilelife.resolver import Resolver
from tilelife.tilings.geometry import Basis
from tilesite.computing import leaps
from tilesite.computing.context import Context
from tilesite.computing.scenes import SCENE_OPTIONS
from tilesite.numbers import quantity

FACTS = ("population", "generation", "distance", "squares")


@quantity(*SCENE_OPTIONS, "power", "fact", "unit")
def leap(context: Context) -> int:
    """What HashLife finds at a power of two."""
    options = context.options
    fact = options.choice("fact", FACTS, FACTS[0])
    power = options.integer("power", leaps.USUAL_POWER, high=leaps.MAX_POWER)
    unit = options.integer("unit", 1, low=1, high=10**12)
    fields, basis = leaps.read_plane(context)
    with options.at("power"):
        value = _facts(tuple(fields.items()), basis, power, context.resolver)[fact]
    return round(value / unit) if fact == "distance" else value


@lru_cache(maxsize=4)
def _facts(
    fields: tuple[tuple[str, str], ...], basis: Basis, power: int, resolver: Resolver
) -> dict[str, int]:
    """A paragraph asks several things of one leap."""
    board = leaps.tree_of(dict(fields), resolver)
    home = middle_of(leaps.spread(board, basis) or (0, 0, 0, 0))
    leaps.leap(board, power)
    front = leaps.furthest(board, basis, leaps.heading_from(board, basis, home)) or home
    tree = board.snapshot().contents
    assert isinstance(tree, Quadtree)
    values = board.population, board.generation, round(dist(home, front)), tree.distinct_squares
    return dict(zip(FACTS, values, strict=True))

"""Numbers about the arrangements of a tile's neighbours."""

from tilelife.errors import TileLifeError
from tilelife.rules.arrangements.classes import class_count, splits_on
from tilelife.rules.rings import ring_of
from tilelife.spaces.grounds import space_on
from tilelife.tilings.unit_cell import NEIGHBOURHOODS
from tilesite.computing.context import Context
from tilesite.numbers import quantity


def _ring(context: Context) -> str:
    options = context.options
    space = space_on(context.resolver.ground(options.text("tiling")))
    kinds = set(space.rings(options.choice("neighbours", NEIGHBOURHOODS, "corner")).kinds)
    sides = options.integer("sides", 0)
    rings = [ring_of(kind) for kind in kinds if sides in (0, kind[0])]
    if not (shapes := {ring.shape for ring in rings if ring.is_whole}):
        raise options.error("sides", f"{options['tiling']} has no tile with {sides} sides.")
    if len(shapes) > 1:
        advice = "" if sides else " Choose a shape with sides=N."
        raise TileLifeError(f"These tiles have {len(shapes)} different rings.{advice}")
    return shapes.pop()


@quantity("tiling", "sides", "neighbours", "count")
def classes(context: Context) -> int:
    """How many ways there are to light a tile's ring, up to turning and reflecting it."""
    word, options = _ring(context), context.options
    every = range(len(word) + 1)
    counts = [options.integer("count", high=len(word))] if "count" in options else every
    return sum(class_count(word, split) for count in counts for split in splits_on(word, count))

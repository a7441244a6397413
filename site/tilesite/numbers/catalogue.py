"""Counts of the catalogue's tilings. Duals are not counted: each shares its tiling's symmetry."""

from tilelife.tilings import catalogue_ids, tiling
from tilelife.tilings.names import NAMES, is_dual
from tilelife.tilings.symbol import LARGEST_K, Symbol, stored_symbols
from tilelife.tilings.symmetry import allowed_surfaces
from tilesite.computing.context import Context
from tilesite.numbers import quantity
from tilesite.toolchain.language import renumbered


def _flippable() -> list[bool]:
    """From their symbols where they have them, which spares laying the catalogue out."""
    uniform = [tiling(id) for id in NAMES if not is_dual(id)]
    texts = [text for k in range(2, LARGEST_K + 1) for text in stored_symbols(k).values()]
    return [
        *("klein" in allowed_surfaces(each) for each in uniform),
        *(not Symbol.from_text(text).is_chiral for text in texts),
    ]


@quantity()
def catalogue_size(context: Context) -> int:
    """How many k-uniform tilings the catalogue holds, not counting their duals."""
    return sum(not is_dual(id) for id in catalogue_ids())


@quantity()
def flippable_count(context: Context) -> int:
    """How many of the catalogue's tilings allow a Möbius band and a Klein bottle."""
    return sum(_flippable())


@quantity()
def flippable_share(context: Context) -> str:
    """The percentage of the catalogue's tilings that allow a Möbius band and a Klein bottle."""
    tilings = _flippable()
    return renumbered(f"{sum(tilings) / len(tilings):.0%}")

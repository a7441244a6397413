"""A pattern's tiles, kept as a tree until somebody asks for them one by one."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import cast

from tilelife.engine.lattice.blocks import cells_of
from tilelife.engine.lattice.quadtree import LEAF, Quadtree
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.spaces.space import Cells, TileName

FEW = 5000
"""So few tiles are quicker to list than a tree is to start."""


class TreeCells(Mapping[TileName, int]):
    """It reads as a dictionary does. `lay_whole` hands the tree itself to the board."""

    def __init__(self, tree: Quadtree) -> None:
        self.tree = tree

    def __repr__(self) -> str:
        return f"<{self.tree.population:,} tiles in a tree>"

    def __len__(self) -> int:
        return self.tree.population

    def __bool__(self) -> bool:
        return bool(self.tree.population)

    def __iter__(self) -> Iterator[TileName]:
        return iter(self.listed)

    def __getitem__(self, tile: TileName) -> int:
        return self.listed[tile]

    @cached_property
    def listed(self) -> Cells:
        if self.tree.population > MAX_CELLS:
            raise LimitError(
                f"The pattern has {self.tree.population:,} cells, and the limit is {MAX_CELLS:,} "
                "except for running it whole on the plane."
            )
        return cast(Cells, cells_of(self.tree.layout, self.tree.placed()))


def cells_in(tree: Quadtree) -> Cells:
    cells = TreeCells(tree)
    is_small = tree.population <= FEW and LEAF << tree.level <= MAX_COORDINATE
    return cells.listed if is_small else cast(Cells, cells)

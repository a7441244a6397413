"""The tiles that a table's line lists, and the symmetries that it may claim for them."""

from typing import NamedTuple

from tilelife.rules.tables.tree import Offset
from tilelife.tilings.names import HEXAGONAL, SQUARE

# A file's y runs down and a tiling's j runs up.
N, NE, E, SE, S, SW, W, NW = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)


class TableNeighbourhood(NamedTuple):
    """`around` is in a table's order. A symmetry is a number of turns, and whether it reflects."""

    name: str
    tiling: str
    neighbours: str | None
    around: tuple[Offset, ...]
    symmetries: dict[str, tuple[int, bool]]

    def orders(self, symmetry: str) -> list[list[int]]:
        """The places in `around`, as each image of a line lists them."""
        turns, reflects = self.symmetries[symmetry]
        size = len(self.around)
        return [
            [(start + way * n) % size for n in range(size)]
            for way in ((1, -1) if reflects else (1,))
            for start in range(0, size, size // turns)
        ]


_ANYWHERE = {"none": (1, False), "permute": (1, False)}
_ON_SQUARES = {"reflect_horizontal": (1, True), "rotate4": (4, False), "rotate4reflect": (4, True)}

VON_NEUMANN = TableNeighbourhood(
    "vonNeumann", SQUARE, "edge", (N, E, S, W), _ANYWHERE | _ON_SQUARES
)
MOORE = TableNeighbourhood(
    "Moore",
    SQUARE,
    "corner",
    (N, NE, E, SE, S, SW, W, NW),
    _ANYWHERE | _ON_SQUARES | {"rotate8": (8, False), "rotate8reflect": (8, True)},
)
NEIGHBOURHOODS = (
    VON_NEUMANN,
    MOORE,
    TableNeighbourhood(
        "hexagonal",
        HEXAGONAL,
        None,
        (N, E, SE, S, W, NW),
        _ANYWHERE | {f"rotate{n}": (n, False) for n in (2, 3, 6)} | {"rotate6reflect": (6, True)},
    ),
    # Swapping west and east is half a turn of a ring of two.
    TableNeighbourhood(
        "oneDimensional", SQUARE, "edge", (W, E), _ANYWHERE | {"reflect": (2, False)}
    ),
)

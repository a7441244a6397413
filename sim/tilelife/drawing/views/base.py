"""What every view can do: say where things are, draw a picture, and make a page's frames."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of
from tilelife.drawing.views.frames import BoardFacts, CellWindow, Frame, Geometry, cells_in
from tilelife.tilings.geometry import Cell, Point, Polygon, Rect

if TYPE_CHECKING:
    from tilelife.drawing.svg import Picture


class Excerpt(NamedTuple):
    """The tiles in a rectangle. Each takes the colour of a polygon with so many `sides`."""

    polygons: Iterable[Sequence[Point]]
    sides: Sequence[int]
    states: Callable[[], bytes]


class View(ABC):
    bounds: Rect | None = None
    """The rectangle about the rim or the disc, where no tile lies beyond that."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def colours(self) -> dict[str, tuple[str, str]]:
        """This board's own, beyond the palette's or in place of them."""
        if not (self.board.rule.table or self.board.rule.state_colours):
            return {}
        from tilelife.drawing.table_colours import table_colours

        return dict(table_colours(self.board.rule))

    def hull(self) -> Rect | None:
        """As `bounds`, less any of the disc that the tiles leave bare."""
        return self.bounds

    def extent(self) -> Rect | None:
        """A rectangle that holds the pattern, or None if the board is empty."""
        corners = [p for tile in self.board.cells() for p in self.board.tiling.polygon(tile)]
        return bounds_of(corners) if corners else None

    def cell_extent(self, origin: Cell = (0, 0)) -> Rect | None:
        """A rectangle about the lattice cells that hold the pattern, if there are any."""
        return None

    def domain(self, rect: Rect | None = None) -> Polygon | None:
        """The fundamental domain, or None on a board with no seam. An open one spans `rect`."""
        return None

    def in_cells(self, point: Point) -> Point:
        """A point, in the units of a `CellWindow`."""
        return point

    def tile_pixels(self, scale: float, size: tuple[int, int]) -> float:
        """About how wide a tile is, in a picture of this scale and size."""
        return self.board.tiling.tile_size * scale

    def shows_dead_tiles(self, rect: Rect) -> bool:
        """Where it does not, an excerpt is good for one generation only."""
        return True

    @abstractmethod
    def excerpt(self, rect: Rect, colour: str) -> Excerpt: ...

    @abstractmethod
    def draw(self, picture: "Picture", colour: str = "state", copies: str = "faint") -> "Picture":
        """`colour` is state or shape. Repeats beyond the seams are faint, solid or none."""

    @abstractmethod
    def export(
        self, picture: "Picture", colour: str, pose: Sequence[float], anchor: str
    ) -> "Picture":
        """Draw what a user sees. `pose` and `anchor` are those of a dragged hyperbolic board."""

    @abstractmethod
    def geometry(self, facts: BoardFacts, cover: bool) -> Geometry: ...

    def frame(self, window: CellWindow | None) -> Frame:
        states = b""
        if window:
            cells, shrink = cells_in(window), window["shrink"]
            states = self.board.view(*cells) if shrink == 1 else self.board.density(*cells, shrink)
        return self._frame(window, states)

    def mark(self, frame: Frame, marked: Iterable[Collection[str]]) -> None:  # noqa: B027
        """Add the selected tiles and the held ones, where a page is sent no outline of them."""

    def _frame(self, window: CellWindow | None, states: bytes) -> Frame:
        generation, population = self.board.generation, self.board.population
        frame: Frame = {
            "generation": generation,
            "population": population,
            "window": window,
            "states": states,
            "rim": self.board.field.rim_reached,
        }
        if max(generation, population) >= 2**53:
            frame["digits"] = {"generation": str(generation), "population": str(population)}
        return frame

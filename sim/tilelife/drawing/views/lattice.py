"""A periodic tiling on any surface, drawn as the page's canvas draws it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tilelife.board import Board
from tilelife.drawing.kinds import further_colours, kind_colours
from tilelife.drawing.rects import bounds_of, cells_covering, corners_of, outline_of_cells, tiles_of
from tilelife.drawing.views.base import Excerpt, View
from tilelife.drawing.views.frames import BoardFacts, Geometry
from tilelife.errors import LimitError
from tilelife.tilings.geometry import Cell, Point, Polygon, Rect, Tile, to_lattice

if TYPE_CHECKING:
    from tilelife.drawing.svg import Picture

# Tiles under this many pixels across get no outline.
SMALLEST_OUTLINED = 5
MAX_EXPORTED = 1_000_000


class Shape(NamedTuple):
    """A tile as drawn. Beyond a seam, one tile of the surface is drawn many times."""

    tile: Tile
    polygon: Polygon
    state: int


class LatticeView(View):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.surface = board.space.need_lattice()
        self.cover = self.surface.cover

    def extent(self) -> Rect | None:
        # Past this many tiles, the slack of whole cells no longer shows, and listing tiles is slow.
        return (self.board.population > 2000 and self.cell_extent()) or super().extent()

    def cell_extent(self, origin: Cell = (0, 0)) -> Rect | None:
        if not (box := self.board.bounds()):
            return None
        cells = box.i - origin[0], box.j - origin[1], box.width, box.height
        return bounds_of(outline_of_cells(self.cover, *cells))

    def domain(self, rect: Rect | None = None) -> Polygon | None:
        if not (space := self.surface).size:
            return None
        width, height = space.size
        low, high = 0.0, float(height or 0)
        if height is None:
            corners = corners_of(rect or (0, 0, 0, 0))
            rows = [space.frame.coordinates(p)[1] - space.bottom for p in corners]
            low, high = min(rows) - 1, max(rows) + 1
        return tuple(space.point(*corner) for corner in corners_of((0, low, width, high)))

    def in_cells(self, point: Point) -> Point:
        return to_lattice(self.cover.basis, point)

    def shapes(self, rect: Rect, *, dead: bool = False) -> Iterator[Shape]:
        """The tiles that may show in `rect`: the live ones, or with `dead` all of them."""
        window = cells_covering(self.cover, rect)
        states = self.board.view(*window)
        for tile, state in zip(tiles_of(self.cover, *window), states, strict=True):
            if state or dead:
                polygon = self.cover.polygon(tile)
                left, bottom, right, top = bounds_of(polygon)
                if left < rect[2] and right > rect[0] and bottom < rect[3] and top > rect[1]:
                    yield Shape(tile, polygon, state)

    def colours(self) -> dict[str, tuple[str, str]]:
        return further_colours(self.cover) | super().colours()

    def hues(self, colour: str) -> Sequence[int]:
        """For each slot, the polygon whose colour it takes when alive, or 0 for none."""
        if colour == "kind":
            return kind_colours(self.cover)
        return [sides * (colour == "shape") for sides in self.cover.sides]

    def excerpt(self, rect: Rect, colour: str) -> Excerpt:
        window = cells_covering(self.cover, rect)
        return Excerpt(
            map(self.cover.polygon, tiles_of(self.cover, *window)),
            [hue for hue in self.hues(colour) for _ in range(window.width * window.height)],
            lambda: self.board.view(*window),
        )

    def draw(self, picture: "Picture", colour: str = "state", copies: str = "faint") -> "Picture":
        from tilelife.drawing.palette import VEIL, tile_colour_name

        picture.own, hues = self.colours(), self.hues(colour)
        by_colour: dict[str, list[Polygon]] = defaultdict(list)
        for (_, _, slot), polygon, state in self.shapes(picture.rect):
            by_colour[tile_colour_name(state, hues[slot], picture.own)].append(polygon)

        picture.background("dead")
        for name, polygons in sorted(by_colour.items()):
            picture.polygons(polygons, name)
        if (pixels := self.surface.tiling.tile_size * picture.scale) >= SMALLEST_OUTLINED:
            picture.grid(self.surface.tiling, line=min(1, pixels / 20))
        if copies != "solid" and (domain := self.domain(picture.rect)):
            opacity = VEIL if copies == "faint" else 1
            picture.polygons([corners_of(picture.rect), domain], "paper", opacity=opacity)
        return picture

    def export(
        self, picture: "Picture", colour: str, pose: Sequence[float], anchor: str
    ) -> "Picture":
        window = cells_covering(self.cover, picture.rect)
        tiles = window.width * window.height * len(self.cover.polygons)
        if tiles > MAX_EXPORTED:
            raise LimitError(
                f"This picture spans {tiles:,} tiles, and an SVG's limit is {MAX_EXPORTED:,}. "
                "A PNG has no such limit."
            )
        return self.draw(picture, colour)

    def geometry(self, facts: BoardFacts, cover: bool) -> Geometry:
        return {
            **facts,
            "kind": "periodic",
            "basis": self.cover.basis,
            "polygons": self.cover.polygons,
            "kindColours": kind_colours(self.cover),
            "periods": self.surface.periods,
            "surface": self.surface.describe(cover=cover),
        }

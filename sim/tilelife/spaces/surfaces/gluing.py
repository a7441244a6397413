"""A surface: the plane divided by translations, and perhaps a glide."""

import math
from collections.abc import Callable, Mapping, Sequence
from operator import index
from typing import TYPE_CHECKING

from tilelife.errors import LimitError, PatternError, SurfaceError
from tilelife.rules.rings import RingKind
from tilelife.sizes import (
    CLOSED,
    FLIPPED,
    TITLES,
    Size,
    SizeLike,
    checked_size,
    format_size,
    surface_name,
)
from tilelife.spaces.space import Cells, Space, TileName
from tilelife.spaces.surfaces.diagram import Diagram, glued_sides
from tilelife.spaces.surfaces.frame import BoardAxes
from tilelife.spaces.surfaces.glides import TOLERANCE, Seam, find_seam, why_impossible
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import Cell, to_world

if TYPE_CHECKING:
    from tilelife.spaces.rings import Rings

# A list of so many takes about 2 GB.
_MOST_LISTED = 2**24

SeamLike = Seam | str | Sequence[int] | None


class Surface(Space[Tile]):
    """The plane, a cylinder or a torus. Each is its own cover."""

    tiling: Tiling
    cover: Tiling

    def __init__(self, tiling: Tiling, name: str, size: Size | None) -> None:
        self.tiling, self.lattice = tiling, self
        self.name = name
        self.size = size
        self.cover = tiling
        self.is_closed = name in CLOSED
        self.is_periodic_plane = size is None
        self.tiles_per_cell = len(tiling.polygons)
        self.own_tiling = tiling if tiling.k is None else None
        self.frame = BoardAxes(tiling)
        self.bottom = 0.0
        """Where the fundamental domain starts, in cells across. On a band, its middle line."""
        self.periods: tuple[int | None, int | None] = (
            (None, None) if size is None else (round(size[0] * self.sheets), size[1])
        )

    def __repr__(self) -> str:
        return f"<{TITLES[self.name]} of {self.tiling.id}, size {self.size}>"

    @property
    def tile_count(self) -> int | None:
        width, height = self.periods
        if width is None or height is None:
            return None
        return width * height * len(self.cover.polygons) // self.sheets

    def need_lattice(self, refusal: str = "") -> "Surface":
        return self

    def checked(self, tile: object) -> Tile:
        try:
            i, j, slot = map(index, tile)  # type: ignore[call-overload]
        except (TypeError, ValueError):
            raise PatternError(
                f"a tile is three whole numbers (i, j, slot), not {tile!r}"
            ) from None
        if not 0 <= slot < len(self.tiling.polygons):
            raise PatternError(
                f"tile {tile} is not on {self.tiling.id}, "
                f"whose slots run from 0 to {len(self.tiling.polygons) - 1}"
            )
        return i, j, slot

    def neighbourhood(
        self, neighbours: str, reach: int, *, on_cover: bool = False
    ) -> Callable[[Tile], list[Tile]]:
        offsets = (self.cover if on_cover else self.tiling).adjacency(neighbours, reach)

        def neighbours_of(tile: Tile) -> list[Tile]:
            i, j, slot = tile
            around = [(i + di, j + dj, to) for di, dj, to in offsets[slot]]
            return around if on_cover else list(map(self.canonical, around))

        return neighbours_of

    def at_offsets(self, offsets: Sequence[Cell]) -> list[list[Tile]]:
        """For each slot of the cover, whose cells may be larger than the tiling's, or turned."""
        steps = [to_world(self.tiling.basis, *offset) for offset in offsets]
        return [
            list(filter(None, (self.cover.tile_at((x + dx, y + dy)) for dx, dy in steps)))
            for x, y in self.cover.centres
        ]

    def rings(self, neighbours: str) -> "Rings[Tile]":
        from tilelife.spaces.rings import tiling_rings

        return tiling_rings(self.cover, neighbours)

    def ring_about(self, tile: Tile, neighbours: str) -> tuple[RingKind, list[Tile]]:
        from tilelife.spaces.rings import tiling_rings

        (i, j, slot), (_, ordered, kinds) = tile, tiling_rings(self.tiling, neighbours)
        return kinds[slot], [self.canonical((i + di, j + dj, to)) for di, dj, to in ordered[slot]]

    def sides_of(self, tile: Tile) -> int:
        return self.tiling.sides[tile[2]]

    def canonical(self, tile: Tile) -> Tile:
        i, j, slot = tile
        width, height = self.periods
        return i % width if width else i, j % height if height else j, slot

    def carried(self, drawings: Sequence[Mapping[Tile, int]], new: Space[TileName]) -> list[Cells]:
        from tilelife.spaces.surfaces.carrying import carry

        return [dict(carry(cells, self, new.need_lattice()).items()) for cells in drawings]

    def place(self, tile: Tile) -> tuple[float, int]:
        """The column and row of a tile of the plane, counted from the domain's corner.

        The domain holds the tiles with 0 <= column < width and 0 <= row < height. Columns
        come in halves, as widths do.
        """
        return tile[0], tile[1]

    @property
    def slot_places(self) -> Sequence[tuple[float, int]]:
        """The `place` of each tile of the cover's cell (0, 0)."""
        return [(0, 0)] * len(self.cover.polygons)

    def next_copy(self, tile: Tile) -> Tile:
        """The same tile of the surface, one width further along in the plane."""
        di, dj = self.frame.step(self.periods[0] or 0, 0)
        return tile[0] + di, tile[1] + dj, tile[2]

    def is_kept_by(self, symmetry: Callable[[Tile], Tile]) -> bool:
        """Whether a symmetry of the tiling takes the copies of any tile to copies of one tile."""
        di, dj = self.frame.step(0, self.periods[1] or 0)
        # Symmetries are affine, so three tiles that are not in a line speak for all.
        return all(
            self.canonical(symmetry(copy)) == self.canonical(symmetry((i, j, 0)))
            for i, j in ((0, 0), (1, 0), (0, 1))
            for copy in (self.next_copy((i, j, 0)), (i + di, j + dj, 0))
        )

    def tiles(self) -> list[Tile]:
        """In the order of an array's entries: by rows from the top, then columns, then slots."""
        width, height = self.size or (0, None)
        if height is None:
            raise SurfaceError(f"a {TITLES[self.name]} is open, so its tiles cannot be listed")
        if (count := self.tile_count or 0) > _MOST_LISTED:
            raise LimitError(
                f"the board has {count:,} tiles, and at most {_MOST_LISTED:,} can be listed. "
                "Use cells() for the live ones, or view()"
            )
        places = list(enumerate(self.slot_places))
        return [
            self.project((i - math.floor(column), j - row, slot))
            for j in reversed(range(height))
            for i in range(math.ceil(width))
            for slot, (column, row) in places
            if i + column % 1 < width
        ]

    def point(self, along: float, across: float) -> Point:
        """The world point so many cells from the domain's corner."""
        return self.frame.vector(along, self.bottom + across)

    def describe(self, *, cover: bool = False) -> Diagram:
        """With `cover`, of the cylinder or torus on which a flipped board runs."""
        width, height = self.periods if cover else self.size or (None, None)
        flipped = self.sheets == 2 and not cover
        return {
            "name": self.name,
            "title": TITLES[self.name],
            "size": list(self.size) if self.size else None,
            "sizeText": format_size(self.size) if self.size else None,
            "seam": self.seam.name if self.seam else None,
            "sheets": self.sheets,
            "periods": list(self.periods),
            "domain": {
                "origin": self.point(0, 0),
                "along": self.frame.vector(width or 1, 0),
                "across": self.frame.vector(0, height or 1),
                "open": (width is None, height is None),
            },
            "cell": (self.frame.vector(1, 0), self.frame.vector(0, 1)),
            "seams": glued_sides(self.point, width, height, flipped) if width else [],
        }


class SeamedSurface(Surface):
    """A cylinder or torus cut along a seam, on that seam's rectangular lattice."""

    seam: Seam

    def __init__(self, tiling: Tiling, name: str, size: Size, seam: Seam, axis: float) -> None:
        super().__init__(tiling, name, size)
        self.seam = seam
        self.frame = seam.frame
        self.cover = self._cells = tiling.on_sublattice(self.frame.along, self.frame.across)
        self._width, height = size
        # Beside a vertical axis the board lies to the right, where columns count from 0.
        self.bottom = axis - height if height and sum(self.frame.across) < 0 else axis
        self._places = [self._place_of_slot(slot) for slot in range(len(self.cover.polygons))]

    def canonical(self, tile: Tile) -> Tile:
        # A glide adds one width to a column, so just one of a pair is in the domain.
        _, settled = min(map(self._settle, self.lift(tile)))
        return self._cells.to_base(settled)

    def lift(self, tile: Tile) -> tuple[Tile, ...]:
        return (super().canonical(self._cells.from_base(tile)),)

    def project(self, cover_tile: Tile) -> Tile:
        return self.canonical(self._cells.to_base(cover_tile))

    def place(self, tile: Tile) -> tuple[float, int]:
        i, j, slot = self._cells.from_base(tile)
        column, row = self._places[slot]
        return i + column, j + row

    @property
    def slot_places(self) -> Sequence[tuple[float, int]]:
        return self._places

    def _settle(self, cover_tile: Tile) -> tuple[float, Tile]:
        """The column of the copy whose centre is in the cover's domain, and that copy."""
        i, j, slot = cover_tile
        column, row = self._places[slot]
        wrapped = (i + column) % (self.sheets * self._width)
        height = self.periods[1]
        return wrapped, (round(wrapped - column), (j + row) % height - row if height else j, slot)

    def _place_of_slot(self, slot: int) -> tuple[float, int]:
        along, across = self.frame.coordinates(self.cover.centres[slot])
        return math.floor(2 * along + TOLERANCE) / 2, math.floor(across - self.bottom + TOLERANCE)


class FlippedSurface(SeamedSurface):
    """A Möbius band or Klein bottle, run as its orientation double cover.

    The cover is a cylinder or torus of twice the width. The glide pairs off its tiles, and
    each pair is one tile of the surface.
    """

    sheets = 2

    def __init__(self, tiling: Tiling, name: str, size: Size, seam: Seam) -> None:
        width = seam.true_width(size[0])
        super().__init__(tiling, name, (width, size[1]), seam, seam.glide(width).axis)

    def lift(self, tile: Tile) -> tuple[Tile, ...]:
        return super().lift(tile) + super().lift(self.next_copy(tile))

    def next_copy(self, tile: Tile) -> Tile:
        return self.seam.carry(tile, self._width)


def surface(
    tiling: Tiling,
    name: str = "plane",
    size: SizeLike = None,
    seam: SeamLike = None,
) -> Surface:
    """Glue a tiling into one of the five flat surfaces.

    The width runs along `seam`, the direction of the glide. Given one, a cylinder or torus is
    cut along it too, but glued without the flip. The plane ignores `size` and `seam`.
    """
    name = surface_name(name)
    if name == "plane":
        return Surface(tiling, name, None)
    if reason := why_impossible(tiling, name):
        raise SurfaceError(reason)
    checked = checked_size(name, size)
    if name in FLIPPED:
        return FlippedSurface(tiling, name, checked, find_seam(tiling, seam))
    if seam is None:
        return Surface(tiling, name, checked)
    return SeamedSurface(tiling, name, checked, find_seam(tiling, seam), axis=0)

"""An endless aperiodic tiling, made in chunks: supertiles of about a hundred tiles.

A tile's name is its centre, in quarters of an edge. No two centres are that close.
"""

import cmath
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from operator import index
from typing import NamedTuple

from tilelife.errors import LimitError, PatternError
from tilelife.spaces.endless import likeness
from tilelife.spaces.endless.tiling import Endless, EndlessSpace
from tilelife.spaces.patches import monotiles, penrose
from tilelife.spaces.patches.geometry import Geometry, points
from tilelife.spaces.patches.kinds import MAX_TILES, Kind
from tilelife.spaces.patches.model import Patch
from tilelife.spaces.patches.nests import Placed, Supertile
from tilelife.spaces.space import Space, TileName
from tilelife.tilings.geometry import Cell, Point, Rect, area, contains, edges
from tilelife.user_input import plain

PER_EDGE = 4
FURTHEST = 200_000_000
"""In edges, along either axis. Names then stay within the coordinates of a file."""

# The most neighbours of any tile at each range, from tests/benchmarks/largest_degrees.py.
_LARGEST_DEGREES = {
    "penrose-rhomb": {
        "corner": "11 39 81 142 222 322 435 567 711 882 1070 1268 1502 1766 2025 2308",
        "edge": "4 14 28 47 72 100 134 173 216 264 317 372 432 501 575 650",
    },
    "penrose-kite-dart": {
        "corner": "10 32 64 108 166 237 318 408 512 631 761 899 1050 1213 1395 1580",
        "edge": "4 14 27 47 69 96 127 164 207 250 300 357 413 474 543 615",
    },
    "robinson": {
        "corner": "16 51 100 172 254 356 477 610 770 940 1124 1328 1546 1786 2042 2311",
        "edge": "3 9 18 29 46 64 83 107 133 165 202 240 280 326 378 431",
    },
    "hat": {
        "corner": "7 22 45 78 114 162 217 278 352 430 519 610 712 824 939 1069",
        "edge": "6 20 39 66 99 139 187 244 306 372 445 532 622 714 814 925",
    },
    "spectre": {
        "corner": "7 21 42 69 103 143 191 246 306 373 446 528 616 711 814 921",
        "edge": "7 20 40 66 101 139 187 240 299 367 440 519 608 701 800 910",
    },
}

_LARGEST_CHUNK = 170
# Symmetric tilings have centres at exact halves, where rounding errors would choose the name.
_ROUNDING = 0.4937
# More than the rounding errors that a supertile's centre gathers on its way down from the root.
_SLACK = 0.05
# Searches go through squares, each this many times as wide as the last, from the smallest.
_SMALLEST_SQUARE, _GROWTH, _SQUARES = 16, 8, 9

Bearing = tuple[Supertile, int, int]
"""A chunk's sort, turn and place, as another sees them."""


class Site(NamedTuple):
    """A tile is its shape's outline, turned by this angle and carried to its centre."""

    shape: int
    turn: float
    centre: complex


class ChunkLayout(NamedTuple):
    """A supertile's tiles, from its origin. A side is known by the point a third of the way along.

    `beyond` has, for each side of each tile, the tile and side of this supertile that it meets,
    or else the point by which to find them in another. `rim` has those others' way in.
    """

    sites: list[Site]
    beyond: list[list[tuple[int, int] | int]]
    rim: list[tuple[int, int, int]]
    rings: dict[int, dict[int, bool]]
    """The contacts, as they are learnt, of the tiles whose neighbours are all in the supertile."""


class _Chunk(NamedTuple):
    layout: ChunkLayout
    origin: complex
    placed: Placed
    names: list[Cell]


class EndlessPlane(Endless[Cell]):
    cap = MAX_TILES
    per_edge = PER_EDGE

    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        endless = monotiles.endless if kind.id in monotiles.KINDS else penrose.endless
        self.nest = nest = endless(kind.id)
        self.outlines = [
            [nest.ring.locate(corner) - tile.centre for corner in outline]
            for tile, outline in zip(nest.shapes, nest.outlines, strict=True)
        ]
        self.radius = max(tile.radius for tile in nest.shapes)
        # The ways in which a piece of it lies. Monotiles turn by an even number of twelfths.
        self.turns = 6 if nest.ring.directions == 12 else nest.ring.directions
        self._rings: dict[Supertile, dict[int, dict[int, bool]]] = {}
        self.layout = cache(self._layout)
        self._covering = lru_cache(maxsize=512)(self._cover)
        self._chunks_of_square = lru_cache(maxsize=256)(self.chunks_in)
        self.forget()

    def space(self) -> EndlessSpace[Cell]:
        return _PlaneSpace(self)

    def forget(self) -> None:
        self._chunks: dict[Placed, _Chunk] = {}
        self._tiles: dict[Cell, tuple[_Chunk, int]] = {}
        self._rims: dict[int, tuple[Cell, int]] = {}

    @cached_property
    def tile_size(self) -> float:
        """The side of a square with the area of an average tile."""
        sample = self.middle(50)
        return math.sqrt(sum(area(self.polygon(tile)) for tile in sample) / len(sample))

    @cached_property
    def chunk_sorts(self) -> list[Supertile]:
        """Every chunk is one of these, turned and moved."""
        sorts: dict[Supertile, None] = {}
        larger = [self.nest.root]
        while larger:
            parts = dict.fromkeys(part for each in larger for part, _, _ in each.parts)
            sorts |= {part: None for part in parts if part.count <= _LARGEST_CHUNK}
            larger = [part for part in parts if part not in sorts]
        return list(sorts)

    def extent(self, tiles: Collection[Cell]) -> Rect:
        """A rectangle about some tiles, from their names alone."""
        xs, ys = zip(*tiles, strict=True)
        left, bottom, right, top = (
            side / PER_EDGE for side in (min(xs), min(ys), max(xs), max(ys))
        )
        return left - self.radius, bottom - self.radius, right + self.radius, top + self.radius

    def checked(self, tile: object) -> Cell:
        tile = plain(tile)
        try:
            x, y = map(index, tile if isinstance(tile, tuple | list) else ())
            self._find((x, y))
        except (TypeError, ValueError, KeyError) as error:
            if isinstance(error, LimitError):
                raise
            raise PatternError(
                f"There is no tile {tile!r} on the endless {self.id}, where a tile's name is its "
                "centre in quarters of an edge. tile_at gives the tile at any point."
            ) from None
        return x, y

    def meant(self, drawn: Cell) -> Cell:
        if drawn in self._tiles:
            return drawn
        return self.tile_at((drawn[0] / PER_EDGE, drawn[1] / PER_EDGE))

    def across(self, tile: Cell, side: int) -> tuple[Cell, int]:
        chunk, number = self._tiles.get(tile) or self._find(tile)
        beyond = chunk.layout.beyond[number][side]
        if isinstance(beyond, tuple):
            return chunk.names[beyond[0]], beyond[1]
        key = 3 * chunk.placed.place + beyond
        if key not in self._rims:
            shape, turn, centre = self.site(tile)
            self._make_at(centre + self.outlines[shape][side] * cmath.rect(1, turn))
        return self._rims[key]

    def contacts(self, tile: Cell) -> dict[Cell, bool]:
        chunk, number = self._tiles.get(tile) or self._find(tile)
        rings, names = chunk.layout.rings, chunk.names
        if number in rings:
            return {names[other]: by_edge for other, by_edge in rings[number].items()}
        ring = super().contacts(tile)
        found = list(map(self._tiles.get, ring))
        if all(each and each[0] is chunk for each in found):
            rings[number] = {each[1]: ring[names[each[1]]] for each in found if each}
        return ring

    def site(self, tile: Cell) -> Site:
        """Also takes a drawn tile, whose name may be a step off its own."""
        chunk, number = self._tiles.get(tile) or self._find(self.meant(tile))
        shape, turn, centre = chunk.layout.sites[number]
        return Site(shape, turn, chunk.origin + centre)

    def centre(self, tile: Cell) -> Point:
        centre = self.site(tile).centre
        return centre.real, centre.imag

    def corners(self, site: Site) -> list[complex]:
        spin = cmath.rect(1, site.turn)
        return [corner * spin + site.centre for corner in self.outlines[site.shape]]

    def polygon(self, tile: Cell) -> list[Point]:
        return points(self.corners(self.site(tile)))

    def tile_at(self, point: Point) -> Cell:
        place = complex(*point)
        chunks = self._make_at(place)
        # Rounding can leave a point on an edge outside both of its tiles.
        for nudge in (0, 3e-6 + 1e-6j, -1e-5 + 3e-5j):
            for (sites, *_), origin, _, names in chunks:
                here = place - origin + nudge
                for site, name in zip(sites, names, strict=True):
                    if abs(site.centre - here) <= self.radius and contains(
                        points(self.corners(site)), (here.real, here.imag)
                    ):
                        return name
        raise AssertionError(f"{self.id} has a gap at {point}")

    def tile_centred(self, centre: complex) -> Cell | None:
        """The tile whose centre is about there, if there is one."""
        name = _name(centre)
        if name not in self._tiles:
            self._make_at(centre)
        return name if name in self._tiles else None

    def tiles_in(self, rect: Rect) -> list[Cell]:
        """Those whose centres are in the rectangle."""
        left, bottom, right, top = rect
        if (right - left) * (top - bottom) > self.cap * 2 * area(points(self.outlines[0])):
            raise LimitError(f"That takes in more tiles than the cap of {self.cap:,}.")
        return [
            name
            for (sites, *_), origin, _, names in map(self._chunk, self.chunks_in(rect))
            for site, name in zip(sites, names, strict=True)
            if left <= (centre := origin + site.centre).real < right and bottom <= centre.imag < top
        ]

    def middle(self, count: int) -> Sequence[Cell]:
        # The first shape is the largest.
        reach = math.sqrt(count * area(points(self.outlines[0])) / math.pi) + self.radius
        tiles = self.tiles_in((-reach, -reach, reach, reach))
        return sorted(tiles, key=lambda tile: (tile[0] ** 2 + tile[1] ** 2, tile))[:count]

    def piece(self, tiles: Iterable[Cell]) -> Patch:
        """Some tiles as a loose patch, numbered in their order."""
        sites = list(map(self.site, tiles))
        shapes, centres = bytes(site.shape for site in sites), [site.centre for site in sites]
        turns = [site.turn for site in sites]
        return Patch.loose(self.kind, Geometry(self.outlines, shapes, centres, turns))

    def chunks_in(self, rect: Rect) -> list[Placed]:
        """Every chunk that may show in the rectangle. None of their tiles is made."""
        left, bottom, right, top = (min(max(side, -FURTHEST), FURTHEST) for side in rect)
        size = 0
        while (side := _SMALLEST_SQUARE * _GROWTH**size) < max(right - left, top - bottom):
            size += 1
        columns = range(math.floor(left / side), math.floor(right / side) + 1)
        rows = range(math.floor(bottom / side), math.floor(top / side) + 1)
        found = (each for i, j in product(columns, rows) for each in self._covering(size, i, j))
        return list(_refined(dict.fromkeys(found), (left, bottom, right, top), 0))

    def chunk_of(self, tile: Cell) -> tuple[Placed, int]:
        """With its place in `names_in`."""
        chunk, number = self._tiles.get(tile) or self._find(tile)
        return chunk.placed, number

    def names_in(self, chunk: Placed) -> list[Cell]:
        origin = self.origin_of(chunk)
        return [_name(origin + site.centre) for site in self.layout(*chunk[:2]).sites]

    def bearing(self, chunk: Placed, other: Placed) -> Bearing:
        ring = self.nest.ring
        place = ring.turned(other.place - chunk.place, -chunk.turn)
        return other.supertile, (other.turn - chunk.turn) % ring.directions, place

    def chunks_near(self, chunk: Placed, reach: int) -> dict[Bearing, Placed]:
        """Every chunk that may have a tile within `reach` steps of this one's, by its bearing."""
        far = chunk.supertile.radius + 2 * (reach - 1) * self.radius + 2 * _SLACK
        centre, side = chunk.centre, 32 * self.radius
        columns, rows = (
            range(math.floor((at - far) / side), math.floor((at + far) / side) + 1)
            for at in (centre.real, centre.imag)
        )
        squares = (
            (i * side, j * side, (i + 1) * side, (j + 1) * side) for i, j in product(columns, rows)
        )
        return {
            self.bearing(chunk, other): other
            for square in squares
            for other in self._chunks_of_square(square)
            if abs(other.centre - centre) <= far + other.supertile.radius
        }

    def origin_of(self, chunk: Placed) -> complex:
        return self.nest.ring.locate(chunk.place) - self.nest.middle

    def specimens(self, reach: int) -> Iterable[Cell]:
        return self.middle(max(12, 400 // reach**2))

    def degrees(self, neighbours: str, reach: int) -> set[int]:
        """The tile with the most may be thousands of tiles away."""
        found = super().degrees(neighbours, reach)
        return found | {int(_LARGEST_DEGREES[self.id][neighbours].split()[:reach][-1])}

    def _cover(self, size: int, i: int, j: int) -> list[Placed]:
        """The supertiles that may reach into a square, cut down to about its size."""
        if size < _SQUARES:
            larger = self._covering(size + 1, i // _GROWTH, j // _GROWTH)
        else:
            root = self.nest.root
            larger = [Placed(root, 0, 0, root.centre - self.nest.middle)]
        side = _SMALLEST_SQUARE * _GROWTH**size
        square = i * side, j * side, (i + 1) * side, (j + 1) * side
        return list(_refined(larger, square, side / 2 if size else 0))

    def _make_at(self, point: complex) -> list[_Chunk]:
        """Makes every chunk that may hold the point."""
        if not (abs(point.real) <= FURTHEST and abs(point.imag) <= FURTHEST):
            raise LimitError(f"Tiles are made up to {FURTHEST:,} edges from the origin.")
        if len(self._tiles) > 2 * self.cap:
            self.forget()
        i, j = (math.floor(part / _SMALLEST_SQUARE) for part in (point.real, point.imag))
        return [
            self._chunk(placed)
            for placed in self._covering(0, i, j)
            if abs(placed.centre - point) <= placed.supertile.radius + _SLACK
        ]

    def _find(self, tile: Cell) -> tuple[_Chunk, int]:
        if tile not in self._tiles:
            # Held in bounds, since a float cannot take every integer.
            x, y = (min(max(part, -(2**60)), 2**60) / PER_EDGE for part in tile)
            self._make_at(complex(x, y))
        return self._tiles[tile]

    def _chunk(self, placed: Placed) -> _Chunk:
        if placed not in self._chunks:
            layout, origin = self.layout(placed.supertile, placed.turn), self.origin_of(placed)
            names, place = self.names_in(placed), 3 * placed.place
            chunk = self._chunks[placed] = _Chunk(layout, origin, placed, names)
            self._tiles.update({name: (chunk, number) for number, name in enumerate(names)})
            self._rims.update({place + key: (names[n], side) for key, n, side in layout.rim})
        return self._chunks[placed]

    def _layout(self, supertile: Supertile, turn: int) -> ChunkLayout:
        ring, shapes = self.nest.ring, self.nest.shapes
        turned = cache(lambda shape, to: [ring.turned(c, to) for c in self.nest.outlines[shape]])
        sites, ends = [], []
        for shape, to, place in supertile.tiles(turn):
            centre = ring.locate(place) + shapes[shape].centre * supertile.spin(to)
            sites.append(Site(shape, math.tau * to / ring.directions, centre))
            ends.append(list(edges([place + corner for corner in turned(shape, to)])))
        sides = {
            2 * a + b: (number, side)
            for number, each in enumerate(ends)
            for side, (a, b) in enumerate(each)
        }
        beyond = [[sides.get(2 * b + a, 2 * b + a) for a, b in each] for each in ends]
        rim = [(key, n, side) for key, (n, side) in sides.items() if type(beyond[n][side]) is int]
        return ChunkLayout(sites, beyond, rim, self._rings.setdefault(supertile, {}))


def _name(centre: complex) -> Cell:
    return (
        math.floor(centre.real * PER_EDGE + _ROUNDING),
        math.floor(centre.imag * PER_EDGE + _ROUNDING),
    )


def _refined(supertiles: Iterable[Placed], rect: Rect, radius: float) -> Iterator[Placed]:
    """Those that may reach into the rectangle, split into chunks or until they are that small."""
    left, bottom, right, top = rect
    waiting = list(supertiles)
    while waiting:
        supertile, _, _, centre = placed = waiting.pop()
        x, y = centre.real, centre.imag
        away = math.hypot(max(left - x, 0, x - right), max(bottom - y, 0, y - top))
        if away > supertile.radius + _SLACK:
            continue
        if supertile.count <= _LARGEST_CHUNK or supertile.radius <= radius:
            yield placed
        else:
            waiting += placed.parts()


class _PlaneSpace(EndlessSpace[Cell]):
    tiling: EndlessPlane

    def foresees_kinds(self, reach: int) -> bool:
        return reach == 1

    def counterparts(
        self, tiles: Collection[Cell], new: Space[TileName]
    ) -> Mapping[Cell, TileName]:
        patch, kept = new.patch, super().counterparts(tiles, new)
        assert patch
        if not tiles or (len(kept) == len(tiles) and likeness.lies_in_middle(patch, self.tiling)):
            return kept
        return likeness.onto_patch(self.tiling, list(tiles), patch)

    def taken_from(self, patch: Patch, tiles: Collection[int]) -> Mapping[int, TileName]:
        if not tiles or likeness.lies_in_middle(patch, self.tiling):
            return super().taken_from(patch, tiles)
        return likeness.off_patch(self.tiling, tiles, patch)

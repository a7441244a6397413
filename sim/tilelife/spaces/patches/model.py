"""A patch: a graph whose tiles have shapes and places."""

import cmath
import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from itertools import product
from typing import SupportsIndex, TypedDict

from tilelife.spaces.graph import Graph, GraphSpace
from tilelife.spaces.patches.contacts import Contacts
from tilelife.spaces.patches.geometry import Geometry, carry, points
from tilelife.spaces.patches.kinds import Kind
from tilelife.spaces.rings import Rings, patch_rings
from tilelife.spaces.space import Space, TileName
from tilelife.tilings.geometry import Point, Rect, area, contains

JSON_FORMAT = 1

# No flat tile reaches this far from its centre.
_BUCKET = 4


class PatchJson(TypedDict):
    format: int
    id: str
    level: int
    hyperbolic: bool
    polygons: list[list[list[float]]]
    shapes: list[int]
    edge: list[list[int]]
    corner: list[list[int]]
    rim: list[int]


class Patch(Graph):
    """Coordinates have y up. Hyperbolic ones are in the Poincaré disc, where sides are arcs."""

    _is_moved = False

    def __init__(self, kind: Kind, level: int, geometry: Geometry, contacts: Contacts) -> None:
        sides = bytes([kind.sides]) * len(geometry.shapes)
        super().__init__(kind.id, contacts.edge, contacts.corner, sides, contacts.rim)
        self.kind = kind
        self.name = kind.name
        self.level = level
        self.hyperbolic = kind.q > 0
        self.touches = kind.id != "penrose-ribbons"
        """Whether its neighbours are the tiles that touch."""
        self.geometry = geometry
        self.shapes = geometry.shapes
        self.contacts = contacts

    @classmethod
    def loose(cls, kind: Kind, geometry: Geometry) -> "Patch":
        """Tiles to draw or to compare, with no neighbours and no rim."""
        alone = [()] * len(geometry.shapes)
        return cls(kind, 0, geometry, Contacts(alone, alone, (), ()))

    def __repr__(self) -> str:
        return f"patch({self.id!r}, {self.level})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Patch) and (self.id, self.level) == (other.id, other.level)

    def __hash__(self) -> int:
        return hash((self.id, self.level))

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[object, ...]:
        """By name, so that a worker makes it once however many boards it is sent."""
        if self._is_moved:
            return super().__reduce_ex__(protocol)
        return _named, (self.id, self.level)

    def space(self) -> GraphSpace:
        return _PatchSpace(self)

    def centre(self, tile: int) -> Point:
        centre = self.geometry.centres[tile]
        return centre.real, centre.imag

    def corners(self, tile: int) -> list[complex]:
        outlines, shapes, centres, turns = self.geometry
        turn, centre = cmath.rect(1, turns[tile]), centres[tile]
        if self.hyperbolic:
            return [carry(corner * turn, centre) for corner in outlines[shapes[tile]]]
        return [corner * turn + centre for corner in outlines[shapes[tile]]]

    @cached_property
    def radius(self) -> float:
        """The furthest that a corner lies from its tile's centre, in the middle of the patch."""
        return max(abs(corner) for outline in self.geometry.outlines for corner in outline)

    @cached_property
    def tile_size(self) -> float:
        """The side of a square with the area of an average tile, in the middle of the patch."""
        sample = self.middle(50)
        return math.sqrt(sum(abs(area(self.polygon(tile))) for tile in sample) / len(sample))

    @cached_property
    def bounds(self) -> Rect:
        """Left, bottom, right and top, of the tiles or of the disc."""
        if self.hyperbolic:
            return -1, -1, 1, 1
        outermost = (self.polygon(tile)[corner] for tile, corner in self.open_sides())
        xs, ys = zip(*outermost, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def open_sides(self) -> list[tuple[int, int]]:
        """The sides that make up the rim, each as its tile and the corner that it leaves."""
        corners = len(self.geometry.outlines[0])
        return [divmod(side, corners) for side in self.contacts.open_sides]

    def near(self, rect: Rect) -> list[int]:
        """Every tile that shows in the rectangle, and a few that lie just outside it."""
        left, bottom, right, top = rect
        reach = self.radius * (2 if self.hyperbolic else 1)
        return [
            tile
            for tile, centre in enumerate(self.geometry.centres)
            if left - reach <= centre.real <= right + reach
            and bottom - reach <= centre.imag <= top + reach
        ]

    def polygon(self, tile: int) -> list[Point]:
        return points(self.corners(tile))

    def tile_at(self, point: Point) -> int | None:
        """The tile whose polygon holds the point, or None beyond the rim."""
        place = complex(*point)
        if self.hyperbolic:
            return self._hyperbolic_tile_at(place) if abs(place) < 1 else None
        column, row = _bucket_of(place)
        for bucket in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for tile in self._buckets.get(bucket, ()):
                if contains(self.polygon(tile), point):
                    return tile
        return None

    def middle(self, count: int) -> Sequence[int]:
        """The `count` tiles nearest the origin, nearest first."""
        # Rounded, so that ties fall the same way on every machine.
        distances = [round(abs(centre) * 1e6) for centre in self.geometry.centres]
        return heapq.nsmallest(count, range(self.count), key=distances.__getitem__)

    def seen_from(self, x: float, y: float, angle: float) -> "Patch":
        """A hyperbolic patch with the point (x, y) slid to the middle, and then turned."""
        middle, spin = complex(x, y), cmath.rect(1, angle)
        _, _, centres, turns = self.geometry
        moved = self.geometry._replace(
            centres=[carry(centre, -middle) * spin for centre in centres],
            turns=[
                turn + angle - 2 * cmath.phase(1 - middle.conjugate() * centre)
                for centre, turn in zip(centres, turns, strict=True)
            ],
        )
        seen = Patch(self.kind, self.level, moved, self.contacts)
        seen._is_moved = True
        return seen

    def to_json(self) -> PatchJson:
        return {
            "format": JSON_FORMAT,
            "id": self.id,
            "level": self.level,
            "hyperbolic": self.hyperbolic,
            "polygons": [list(map(list, self.polygon(tile))) for tile in range(self.count)],
            "shapes": list(self.shapes),
            "edge": list(map(list, self.edge)),
            "corner": list(map(list, self.corner)),
            "rim": list(self.rim),
        }

    @cached_property
    def _buckets(self) -> dict[tuple[int, int], list[int]]:
        buckets = defaultdict(list)
        for tile, centre in enumerate(self.geometry.centres):
            buckets[_bucket_of(centre)].append(tile)
        return buckets

    def _hyperbolic_tile_at(self, place: complex) -> int | None:
        """In a regular tiling a point belongs to the nearest centre, so walk towards it."""

        def distance(tile: int) -> float:
            return abs(carry(place, -self.geometry.centres[tile]))

        tile = 0
        while (nearer := min([tile, *self.corner[tile]], key=distance)) != tile:
            tile = nearer
        # Klein's model draws the same sides straight.
        centre = self.geometry.centres[tile]
        *corners, seen = points(_klein(carry(z, -centre)) for z in [*self.corners(tile), place])
        return tile if contains(corners, seen) else None


class _PatchSpace(GraphSpace):
    has_shapes = True
    tiling: Patch

    def __init__(self, patch: Patch) -> None:
        super().__init__(patch)
        self.patch, self.level, self.is_curved = patch, patch.level, patch.hyperbolic

    def rings(self, neighbours: str) -> Rings[int]:
        return patch_rings(self.tiling, neighbours)

    def counterparts(self, tiles: Collection[int], new: Space[TileName]) -> Mapping[int, TileName]:
        return new.taken_from(self.tiling, tiles)

    def taken_from(self, patch: Patch, tiles: Collection[int]) -> Mapping[int, int]:
        from tilelife.spaces.patches.carrying import counterparts

        return counterparts(tiles, patch, self.tiling)


def _named(name: str, level: int) -> object:
    return import_module("tilelife").patch(name, level)


def _klein(point: complex) -> complex:
    return 2 * point / (1 + abs(point) ** 2)


def _bucket_of(point: complex) -> tuple[int, int]:
    return math.floor(point.real / _BUCKET), math.floor(point.imag / _BUCKET)

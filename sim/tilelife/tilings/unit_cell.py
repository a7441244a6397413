"""The geometry of a periodic tiling: a lattice, and the polygons of one cell."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, floor, sqrt

from tilelife.errors import TilingError
from tilelife.tilings.geometry import (
    Basis,
    Point,
    Polygon,
    Tile,
    centroid,
    contains,
    cross,
    distance_to_segment,
    edges,
    minus,
    moved,
    to_lattice,
    to_world,
)
from tilelife.tilings.mesh import Adjacency, Mesh, within_steps

NEIGHBOURHOODS = ("corner", "edge")


class UnitCell:
    """Tile (i, j, slot) is `polygons[slot]` moved by i·basis[0] + j·basis[1].

    `k` is the number of kinds of vertex of a catalogue tiling (of tile, for a dual), and None for
    any other. The constructor trusts its geometry; `Tiling.from_json` checks it.
    """

    def __init__(
        self,
        id: str,
        basis: Basis,
        polygons: Sequence[Polygon],
        *,
        name: str | None = None,
        k: int | None = None,
    ) -> None:
        self.id = id
        self.name = name or id
        self.k = k
        self.basis = basis
        self.polygons = tuple(polygons)
        self.sides: Sequence[int] = tuple(len(polygon) for polygon in polygons)
        self.served_orbits: Sequence[int] = ()

    def __repr__(self) -> str:
        return f"<Tiling {self.id}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, UnitCell):
            return NotImplemented
        return (self.id, self.basis, self.polygons) == (other.id, other.basis, other.polygons)

    def __hash__(self) -> int:
        return hash((self.id, self.basis))

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh(self.basis, self.polygons)

    @cached_property
    def edge(self) -> Adjacency:
        """For each slot, the (di, dj, slot) of the tiles that share a stretch of its boundary."""
        return self.mesh.edge_neighbours()

    @cached_property
    def corner(self) -> Adjacency:
        """For each slot, the (di, dj, slot) of the tiles that share any point with it."""
        return self.mesh.corner_neighbours()

    @cached_property
    def centres(self) -> tuple[Point, ...]:
        return tuple(centroid(polygon) for polygon in self.polygons)

    @cached_property
    def tile_size(self) -> float:
        """The side of a square with the area of an average tile."""
        return sqrt(abs(cross(*self.basis)) / len(self.polygons))

    def adjacency(self, neighbours: str = "corner", reach: int = 1) -> Adjacency:
        """For each slot, the (di, dj, slot) of every other tile within `reach` steps."""
        if neighbours not in NEIGHBOURHOODS:
            raise TilingError(f"neighbours must be 'corner' or 'edge', not {neighbours!r}")
        if reach < 1:
            raise TilingError(f"a neighbourhood's reach must be at least 1, not {reach}")
        nearest = self.corner if neighbours == "corner" else self.edge
        return nearest if reach == 1 else within_steps(nearest, reach)

    def polygon(self, tile: Tile) -> Polygon:
        i, j, slot = tile
        return moved(self.polygons[slot], to_world(self.basis, i, j))

    def centre(self, tile: Tile) -> Point:
        i, j, slot = tile
        return moved([self.centres[slot]], to_world(self.basis, i, j))[0]

    def tile_at(self, point: Point) -> Tile:
        """The tile whose polygon holds the point; on a boundary, one of those that meet there."""
        near = self.tiles_near(point)
        for tile, local in near:
            if contains(self.polygons[tile[2]], local):
                return tile
        # Rounding leaves hairline cracks between tiles.
        return min(
            (distance_to_segment(local, *edge), tile)
            for tile, local in near
            for edge in edges(self.polygons[tile[2]])
        )[1]

    def tiles_near(self, point: Point) -> list[tuple[Tile, Point]]:
        """The tiles that might hold the point, each with the point moved back to cell (0, 0)."""
        a, b = to_lattice(self.basis, point)
        return [
            ((i, j, slot), minus(point, to_world(self.basis, i, j)))
            for slot, (low_a, high_a, low_b, high_b) in enumerate(self._extents)
            for i in range(ceil(a - high_a), floor(a - low_a) + 1)
            for j in range(ceil(b - high_b), floor(b - low_b) + 1)
        ]

    @cached_property
    def _extents(self) -> list[tuple[float, float, float, float]]:
        """Each slot's least and greatest lattice coordinates, with room for rounding."""
        room = 0.02
        extents = []
        for polygon in self.polygons:
            a, b = zip(*(to_lattice(self.basis, corner) for corner in polygon), strict=True)
            extents.append((min(a) - room, max(a) + room, min(b) - room, max(b) + room))
        return extents

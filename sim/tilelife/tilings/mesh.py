"""How a cell's polygons meet: its vertices, and from them each slot's neighbours."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import dist, floor, isqrt

from tilelife.tilings.geometry import (
    Basis,
    Point,
    Polygon,
    Tile,
    distance_to_segment,
    edges,
    moved,
    to_lattice,
    to_world,
)
from tilelife.tilings.lattice_points import LatticePoints

Adjacency = tuple[tuple[Tile, ...], ...]
# From one vertex in cell (0, 0) to another in cell (di, dj): (start, di, dj, end).
Segment = tuple[int, int, int, int]

# Points closer than this share of the shortest edge are one point. That allows for coordinates
# typed to three decimals.
TOLERANCE = 0.004


def tolerance_of(polygons: Sequence[Polygon]) -> float:
    return TOLERANCE * min([dist(a, b) for polygon in polygons for a, b in edges(polygon)])


def backwards(segment: Segment) -> Segment:
    start, di, dj, end = segment
    return end, -di, -dj, start


class Mesh:
    """Each slot's outline as a ring of vertices (i, j, number).

    Where the tiling is not edge-to-edge, an outline also holds the corners of other tiles that
    lie along its edges. Two tiles then share part of an edge just when they share a segment.
    """

    def __init__(self, basis: Basis, polygons: Sequence[Polygon]) -> None:
        self.basis = basis
        self.tolerance = tolerance_of(polygons)
        vertices = LatticePoints(basis, self.tolerance)
        self.outlines = [
            [vertices.find(corner) or vertices.add(corner) for corner in polygon]
            for polygon in polygons
        ]
        self.vertices = vertices.points
        self.owners = self._owners()
        if loose := {segment for segment in self.owners if backwards(segment) not in self.owners}:
            self._split(loose)
            self.owners = self._owners()

    def position(self, vertex: Tile) -> Point:
        i, j, number = vertex
        return moved([self.vertices[number]], to_world(self.basis, i, j))[0]

    def tiles_at_vertices(self) -> list[list[Tile]]:
        """For each vertex in cell (0, 0), the tiles that touch it."""
        touching: list[list[Tile]] = [[] for _ in self.vertices]
        for slot, outline in enumerate(self.outlines):
            for i, j, vertex in outline:
                touching[vertex].append((-i, -j, slot))
        return touching

    def corner_neighbours(self) -> Adjacency:
        touching = self.tiles_at_vertices()
        return _adjacency(
            [
                {
                    (i + di, j + dj, slot)
                    for i, j, vertex in outline
                    for di, dj, slot in touching[vertex]
                }
                for outline in self.outlines
            ]
        )

    def edge_neighbours(self) -> Adjacency:
        found: list[set[Tile]] = [set() for _ in self.outlines]
        for (start, di, dj, end), (i, j, slot) in self.owners.items():
            other_i, other_j, other = self.owners[end, -di, -dj, start]
            found[slot].add((other_i + di - i, other_j + dj - j, other))
        return _adjacency(found)

    def _owners(self) -> dict[Segment, Tile]:
        """The tile on the left of each segment."""
        return {
            segment: (-i, -j, slot)
            for slot, outline in enumerate(self.outlines)
            for (i, j, _), segment in zip(outline, segments(outline), strict=True)
        }

    def _split(self, loose: set[Segment]) -> None:
        """Cuts the segments that have no tile on their other side at the vertices along them."""
        across = isqrt(len(self.vertices))
        grid: dict[tuple[int, int], list[Tile]] = {}
        for number, point in enumerate(self.vertices):
            (i, column), (j, row) = (
                divmod(floor(c * across), across) for c in to_lattice(self.basis, point)
            )
            grid.setdefault((column, row), []).append((-i, -j, number))

        def near(start: Point, end: Point) -> Iterator[Tile]:
            columns, rows = (
                range(floor(min(ends) * across - 0.5), floor(max(ends) * across + 0.5) + 1)
                for ends in zip(*(to_lattice(self.basis, p) for p in (start, end)), strict=True)
            )
            for column, row in product(columns, rows):
                for i, j, number in grid.get((column % across, row % across), ()):
                    yield i + column // across, j + row // across, number

        for slot, outline in enumerate(self.outlines):
            split = []
            for (first, last), segment in zip(edges(outline), segments(outline), strict=True):
                split.append(first)
                if segment in loose:
                    start, end = self.position(first), self.position(last)
                    between = [
                        (dist(start, point), vertex)
                        for vertex in set(near(start, end)) - {first, last}
                        if distance_to_segment(point := self.position(vertex), start, end)
                        <= self.tolerance
                    ]
                    split += [vertex for _, vertex in sorted(between)]
            self.outlines[slot] = split


def segments(outline: Sequence[Tile]) -> Iterator[Segment]:
    for (i, j, start), (next_i, next_j, end) in edges(outline):
        yield start, next_i - i, next_j - j, end


@lru_cache(maxsize=8)
def within_steps(adjacency: Adjacency, reach: int) -> Adjacency:
    """All the tiles that each slot can get to in at most `reach` steps."""
    found = []
    for slot in range(len(adjacency)):
        seen = frontier = {(0, 0, slot)}
        for _ in range(reach):
            frontier = {
                (i + di, j + dj, other) for i, j, at in frontier for di, dj, other in adjacency[at]
            } - seen
            seen = seen | frontier
        found.append(seen)
    return _adjacency(found)


def _adjacency(found: Sequence[set[Tile]]) -> Adjacency:
    return tuple(tuple(sorted(tiles - {(0, 0, slot)})) for slot, tiles in enumerate(found))

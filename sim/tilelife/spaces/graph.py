"""A finite ground on which a tile is an index, as on a patch or from an edge list."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from tilelife.errors import LimitError, PatternError, TilingError
from tilelife.in_notebook import Pictured
from tilelife.spaces.space import Space
from tilelife.tilings.geometry import Point
from tilelife.user_input import plain

if TYPE_CHECKING:
    from tilelife.rules.rings import RingKind
    from tilelife.spaces.rings import Rings

Adjacency = Sequence[Sequence[int]]

_SHAPELESS = "A graph has no geometry: its nodes have no shapes or places."
MAX_NEIGHBOUR_PAIRS = 6_000_000


class Graph(Pictured):
    places: Sequence[object] = ()
    """Where the user would have each node drawn."""

    def __init__(
        self,
        id: str,
        edge: Adjacency,
        corner: Adjacency,
        sides: Sequence[int],
        rim: Sequence[int] = (),
    ) -> None:
        self.id = self.name = id
        self.count = len(corner)
        self.edge = edge
        self.corner = corner
        self.sides = sides
        self.rim = rim
        self._far: dict[tuple[str, int], Adjacency] = {}

    def __eq__(self, other: object) -> bool:
        """So that a snapshot from another process is known for this graph's."""
        return isinstance(other, Graph) and (self.edge, self.corner) == (other.edge, other.corner)

    def __hash__(self) -> int:
        return hash((self.id, self.count))

    def adjacency(self, neighbours: str, reach: int = 1) -> Adjacency:
        """For each tile, the tiles within `reach` steps of it."""
        if neighbours not in ("corner", "edge"):
            raise TilingError(f"Neighbours are by 'corner' or by 'edge', not {neighbours!r}.")
        near = self.edge if neighbours == "edge" else self.corner
        if reach == 1:
            return near
        if (neighbours, reach) not in self._far:
            sample = range(0, self.count, self.count // 8 + 1)
            pairs = sum(len(within(near, [tile], reach)) for tile in sample) / len(sample)
            if pairs * self.count > MAX_NEIGHBOUR_PAIRS:
                raise LimitError(
                    f"Range {reach} on {self.count:,} tiles is past the limit of "
                    f"{MAX_NEIGHBOUR_PAIRS:,} pairs of neighbours: lower the range or the level."
                )
            far = [sorted(within(near, [tile], reach) - {tile}) for tile in range(self.count)]
            self._far = {(neighbours, reach): far}
        return self._far[neighbours, reach]

    def middle(self, count: int) -> Sequence[int]:
        """The tiles that a soup of limited size covers."""
        raise PatternError("A graph has no middle, so a soup fills all of it: leave out the size.")

    @property
    def tile_size(self) -> float:
        raise TilingError(_SHAPELESS)

    def polygon(self, tile: int) -> list[Point]:
        raise TilingError(_SHAPELESS)

    def centre(self, tile: int) -> Point:
        raise TilingError(_SHAPELESS)

    def tile_at(self, point: Point) -> int | None:
        raise TilingError(_SHAPELESS)

    def label(self, tile: int) -> int | str:
        """What the user's files call a tile."""
        return tile

    def space(self) -> "GraphSpace":
        return GraphSpace(self)


class GraphSpace(Space[int]):
    """Nothing is glued, so each tile has one name."""

    name = "patch"
    has_shapes = False
    tiling: Graph

    def __init__(self, graph: Graph) -> None:
        self.tiling = self.cover = self.graph = graph

    @property
    def identity(self) -> Graph:
        return self.tiling

    def checked(self, tile: object) -> int:
        tile = plain(tile)
        if isinstance(tile, int) and not isinstance(tile, bool) and 0 <= tile < self.tiling.count:
            return tile
        raise PatternError(
            f"There is no tile {tile!r} on {self.tiling.id}: "
            f"its tiles are the numbers 0 to {self.tiling.count - 1}."
        )

    def tiles(self) -> list[int]:
        return list(range(self.tiling.count))

    def neighbourhood(
        self, neighbours: str, reach: int, *, on_cover: bool = False
    ) -> Callable[[int], list[int]]:
        adjacency = self.tiling.adjacency(neighbours, reach)
        return lambda tile: list(adjacency[tile])

    def rings(self, neighbours: str) -> "Rings[int]":
        from tilelife.spaces.rings import graph_rings

        return graph_rings(self.tiling, neighbours)

    def ring_about(self, tile: int, neighbours: str) -> "tuple[RingKind, list[int]]":
        _, ordered, kinds = self.rings(neighbours)
        return kinds[tile], list(ordered[tile])

    def columns(self, tile: int) -> tuple[int | str]:
        return (self.tiling.label(tile),)

    def sides_of(self, tile: int) -> int:
        return self.tiling.sides[tile]


def within(adjacency: Adjacency, tiles: Iterable[int], steps: int) -> set[int]:
    """`tiles`, and all that lie up to `steps` away from one of them."""
    reached = set(tiles)
    frontier = reached
    for _ in range(steps):
        frontier = set().union(*map(adjacency.__getitem__, frontier)) - reached
        reached |= frontier
    return reached

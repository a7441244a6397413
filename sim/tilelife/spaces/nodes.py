"""A user's NetworkX graph as a ground. Its nodes are the tiles, and engines see their numbers."""

from collections.abc import Callable, Hashable
from copy import copy
from typing import TYPE_CHECKING, cast

from tilelife.errors import LimitError, PatternError, TilingError
from tilelife.rules.rings import RingKind
from tilelife.spaces.graph import Graph, GraphSpace
from tilelife.spaces.patches.kinds import MAX_TILES

if TYPE_CHECKING:
    from tilelife.spaces.grounds import Network


class NodeGraph(Graph):
    """A copy of the network as it was, numbered in the order of its nodes.

    A node's number of sides is its degree. `places` holds each node's `pos`, or None.
    """

    def __init__(self, network: "Network") -> None:
        if network.is_directed():
            raise TilingError("Neighbours have no direction: give graph.to_undirected().")
        around = network.adj
        if not around:
            raise TilingError("The graph has no nodes.")
        if len(around) > MAX_TILES:
            raise LimitError(f"The graph has {len(around):,} nodes; the limit is {MAX_TILES:,}.")
        self.nodes: list[Hashable] = list(network)
        self.numbers = {node: number for number, node in enumerate(self.nodes)}
        adjacency = [sorted(map(self.numbers.__getitem__, around[node])) for node in self.nodes]
        for number, others in enumerate(adjacency):
            if number in others:
                raise TilingError(
                    f"The graph joins {self.nodes[number]!r} to itself, and a node cannot be its "
                    "own neighbour: use graph.remove_edges_from(networkx.selfloop_edges(graph))."
                )
        super().__init__("graph", adjacency, adjacency, list(map(len, adjacency)))
        self.places = [network.nodes[node].get("pos") for node in self.nodes]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NodeGraph) and super().__eq__(other) and self.nodes == other.nodes

    __hash__ = Graph.__hash__

    def space(self) -> GraphSpace:
        return _NodeSpace(self)


class _NodeSpace(GraphSpace):
    """The cover's tiles are numbers. A node may be anything hashable, whatever the types say."""

    tiling: NodeGraph

    def __init__(self, graph: NodeGraph) -> None:
        super().__init__(graph)
        self.cover = copy(graph)

    def checked(self, tile: object) -> int:
        try:
            return self.project(self.tiling.numbers[tile])
        except (KeyError, TypeError):
            raise PatternError(f"The graph has no node {tile!r:.60}.") from None

    def tiles(self) -> list[int]:
        return list(map(self.project, range(self.tiling.count)))

    def neighbourhood(
        self, neighbours: str, reach: int, *, on_cover: bool = False
    ) -> Callable[[int], list[int]]:
        around = super().neighbourhood(neighbours, reach)
        if on_cover:
            return around
        return lambda tile: list(map(self.project, around(self.tiling.numbers[tile])))

    def ring_about(self, tile: int, neighbours: str) -> tuple[RingKind, list[int]]:
        kind, around = super().ring_about(self.tiling.numbers[tile], neighbours)
        return kind, list(map(self.project, around))

    def sides_of(self, tile: int) -> int:
        return self.tiling.sides[self.tiling.numbers[tile]]

    def lift(self, tile: int) -> tuple[int, ...]:
        return (self.tiling.numbers[tile],)

    def project(self, cover_tile: int) -> int:
        return cast(int, self.tiling.nodes[cover_tile])

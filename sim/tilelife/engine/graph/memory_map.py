"""How a graph's tiles are grouped, and where the module keeps them."""

from array import array
from collections.abc import Hashable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from tilelife.engine.emitter.values import VECTOR
from tilelife.rules.any_rule import Transition
from tilelife.spaces.graph import Adjacency

INDEX = 4


class TileGroup(NamedTuple):
    """Tiles with one transition and one degree, so that one loop with no branch steps them all."""

    transition: Transition
    degree: int
    tiles: "array[int]"
    around: "array[int]"
    """The neighbours of each tile in turn."""


def grouped(
    adjacency: Adjacency, transitions: Sequence[Transition], kinds: Sequence[int]
) -> list[TileGroup]:
    """Each tile obeys `transitions[kinds[tile]]`."""
    alike: dict[Hashable, TileGroup] = {}
    for kind, run in groupby(sorted(range(len(kinds)), key=kinds.__getitem__), kinds.__getitem__):
        tiles = list(run)
        key = transitions[kind], len(adjacency[tiles[0]])
        group = alike.setdefault(key, TileGroup(*key, array("i"), array("i")))
        group.tiles.fromlist(tiles)
        group.around.fromlist(list(chain.from_iterable(map(adjacency.__getitem__, tiles))))
    return list(alike.values())


class GraphMemory:
    """The memory: a tally, then arrays with a byte for each tile, then whatever is `put` there."""

    tally = 0

    def __init__(self, tiles: int) -> None:
        self.span = tiles + -tiles % VECTOR
        # `marks` is 1 where a tile is in the state that is counted.
        self.now, self.next, self.difference, self.rim, self.marks, self.size = (
            64 + n * self.span for n in range(6)
        )
        self.contents: list[tuple[int, bytes]] = []

    def put(self, data: bytes) -> int:
        address = self.size
        self.contents.append((address, data))
        self.size += len(data) + -len(data) % VECTOR
        return address

    def put_lists(self, group: TileGroup, batch: int = 1) -> tuple[int, int, int]:
        """Where the tiles' numbers start and end, and where their neighbours' start."""
        # A last batch is filled up with one tile, which does no harm when stepped again.
        _, degree, tiles, around = group
        spare = -len(tiles) % batch
        start = self.put(bytes(tiles) + bytes(tiles[:1]) * spare)
        end = start + INDEX * (len(tiles) + spare)
        return start, end, self.put(bytes(around) + bytes(around[:degree]) * spare)

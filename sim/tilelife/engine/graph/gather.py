"""One generation of a whole graph, with no Python loop over its tiles.

`bytes.translate` is a gather from a table of 256 entries, at the speed of C. Tiles with nearby
numbers have mostly the same neighbours, so a run of them shares one such table. The counts are then
added as big integers, with a byte for each tile.
"""

from itertools import product
from math import prod
from operator import itemgetter

from tilelife.engine.graph.count_table import CountTable
from tilelife.spaces.graph import Adjacency

# Pads short lists of neighbours. No rule counts this state.
_NOBODY = 255


def can_sweep(degrees: list[int]) -> bool:
    """Counts must fit a byte, and padding every tile to the largest degree must not cost much."""
    largest = max(degrees)
    return 0 < largest < _NOBODY and largest * len(degrees) <= 10 * sum(degrees)


class Gather:
    def __init__(self, adjacency: Adjacency, rule: CountTable) -> None:
        self._rule = rule
        self._tiles = len(adjacency)
        self._degree = max(map(len, adjacency))
        self._runs: list[bytes] = []
        sources: list[int] = []
        first = 0
        needed: set[int] = set()
        for tile, around in enumerate(adjacency):
            if len(needed) + len(around) > _NOBODY:
                sources += self._add_run(adjacency[first:tile], needed)
                first, needed = tile, set()
            needed.update(around)
        self._fetch = itemgetter(*sources, *self._add_run(adjacency[first:], needed))

        ranges = [range(max(rule.variants) + 1), range(rule.states)]
        ranges += [range(ceiling + 1) for ceiling in rule.counted.values()]
        self._table = None
        if prod(map(len, ranges)) <= 256:
            self._table = bytes(rule.fate(*case) for case in product(*ranges)).ljust(256)
            self._variants = int.from_bytes(bytes(rule.variants))

    def _add_run(self, run: Adjacency, needed: set[int]) -> list[int]:
        entry = {tile: place for place, tile in enumerate(needed)}.__getitem__
        padding = bytes([_NOBODY])
        self._runs.append(
            b"".join([bytes(map(entry, a)).ljust(self._degree, padding) for a in run])
        )
        return [*needed, *[self._tiles] * (256 - len(needed))]

    def following(self, states: bytearray) -> bytes:
        tables = bytes(self._fetch(states + bytes([_NOBODY])))
        around = b"".join(
            [run.translate(tables[256 * k : 256 * k + 256]) for k, run in enumerate(self._runs)]
        )
        counts = [self._count(around, state) for state in self._rule.counted]
        if self._table is None:
            return bytes(map(self._rule.fate, self._rule.variants, states, *counts))

        cases = self._variants * self._rule.states + int.from_bytes(states)
        for count, ceiling in zip(counts, self._rule.counted.values(), strict=True):
            capped = count.translate(bytes(range(ceiling)).ljust(256, bytes([ceiling])))
            cases = cases * (ceiling + 1) + int.from_bytes(capped)
        return cases.to_bytes(self._tiles).translate(self._table)

    def _count(self, around: bytes, state: int) -> bytes:
        matches = around.translate((bytes(state) + b"\1").ljust(256, b"\0"))
        total = sum(int.from_bytes(matches[k :: self._degree]) for k in range(self._degree))
        return total.to_bytes(self._tiles)

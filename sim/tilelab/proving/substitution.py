"""Every neighbourhood that a supertile can have, at every level at once.

A *block* is a row of integers: a sort of supertile, its turn, and where it lies if it is of the
lowest level, of the next, and so on. Places obey a linear recurrence from level to level, so a few
give all the rest, and one finite calculation speaks for supertiles of every size.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.proving.tiles import WEIGHTS, Integers, TileGeometry
from tilelife.spaces.patches.nests import Placed, Supertile


class Recurrence(NamedTuple):
    """A part's place is this sum of its places at the levels before, taken `stride` apart."""

    stride: int
    factors: tuple[int, ...]


RECURRENCES = {
    "penrose-rhomb": Recurrence(1, (1, 1)),
    "penrose-kite-dart": Recurrence(1, (1, 1)),
    "hat": Recurrence(1, (-1, 3)),
    # Each level is the mirror image of the last.
    "spectre": Recurrence(2, (1, -9, 9)),
}
SORT, TURN, PLACES, PLACE = 0, 1, slice(2, None), slice(2, 6)


class Cluster(NamedTuple):
    """Blocks about the first, which lies unturned at the origin.

    `found` is that block as it lies in a supertile of the first sort, `depth` levels larger.
    """

    blocks: Integers
    found: Integers
    depth: int


class Substitution:
    def __init__(self, geometry: TileGeometry) -> None:
        self.geometry, nest = geometry, geometry.plane.nest
        self.stride, factors = RECURRENCES[geometry.plane.id]
        # Below these, a Penrose half tile may hold no tile of its own.
        self.levels = [sorts for sorts in nest.levels if all(each.count for each in sorts)]
        self._order = order = len(factors)
        step = np.eye(order, k=-1, dtype=np.int64)
        step[:, -1] = factors
        self._growth = np.kron(step, np.eye(4, dtype=np.int64))
        self._spins = [np.kron(np.eye(order, dtype=np.int64), spin) for spin in geometry.spins]
        self._parts = [self._parts_at(level + 1) for level in range(self.stride)]
        self._discs = [self._discs_at(level) for level in range(self.stride)]
        self._tiles = _PartRows(
            [
                [[shape, to, *geometry.ring.coefficients(at)] for shape, to, at in sort.tiles(turn)]
                for sort in self.levels[0]
                for turn in range(geometry.directions)
            ]
        )

    def clusters(self, radius: float, is_whole: Callable[[Cluster], bool]) -> Iterator[Cluster]:
        """Those of the lowest level, with the tiles centred within `radius` of the first block's.

        The list is closed: when any cluster is cut into parts, each part of its first block has a
        listed cluster about it. So every block in every supertile cut from the seed has one, and
        those supertiles hold every legal patch.
        """
        waiting, seen = [self._seed(radius, is_whole)], set()
        for cluster in waiting:
            parts, found, depth = self._cut(cluster)
            centres, spreads = self._lie(parts, depth)
            for number, where in enumerate(found):
                is_near = abs(centres - centres[number]) <= radius + spreads + spreads[number]
                blocks = self._about(parts, number, is_near)
                if (key := (depth % self.stride, blocks.tobytes())) not in seen:
                    seen.add(key)
                    waiting.append(Cluster(blocks, where, depth))
                    if depth % self.stride == 0:
                        yield waiting[-1]

    def tiles(self, blocks: Integers) -> Integers:
        """Of blocks of the lowest level, in their order: a shape, a turn and a place in a row."""
        return self._tiles.laid(self._poses(blocks), blocks[:, PLACE])

    def locate(self, cluster: Cluster) -> tuple[int, int]:
        """A turn and a place at which the endless tiling has the cluster."""
        nest, ring = self.geometry.plane.nest, self.geometry.ring
        wanted = self.levels[cluster.depth][0]
        near = [Placed(nest.root, 0, 0, nest.root.centre - nest.middle)]
        while not (tops := [each for each in near if each.supertile is wanted]):
            parts = [part for each in near for part in each.parts()]
            near = sorted(parts, key=lambda part: round(abs(part.centre), 3))[:20]
        top, found = tops[0], cluster.found.tolist()
        place = sum(c * ring.step(top.turn + power) for power, c in enumerate(found[PLACE]))
        return (top.turn + found[TURN]) % ring.directions, top.place + place

    def _seed(self, radius: float, is_whole: Callable[[Cluster], bool]) -> Cluster:
        """The middle of the first supertile that is large enough."""
        first = np.zeros((1, 2 + 4 * self._order), np.int64)
        blocks, depth = first, 0
        while True:
            blocks, depth = self._parts_of(blocks, depth), depth + 1
            if depth % self.stride == 0:
                centres, spreads = self._lie(blocks, depth)
                number = int(abs(centres - centres.mean()).round(6).argmin())
                is_near = abs(centres - centres[number]) <= radius + spreads + spreads[number]
                seed = Cluster(self._about(blocks, number, is_near), blocks[number], depth)
                if is_whole(seed):
                    return seed

    def _cut(self, cluster: Cluster) -> tuple[Integers, Integers, int]:
        blocks, found, depth = cluster
        return self._parts_of(blocks, depth), self._parts_of(found[None], depth), depth + 1

    def _parts_of(self, blocks: Integers, depth: int) -> Integers:
        """Blocks of the lowest level are first taken for larger ones, a stride higher."""
        places = blocks[:, PLACES]
        if depth % self.stride == 0:
            places = places @ self._growth
        return self._parts[(-depth - 1) % self.stride].laid(self._poses(blocks), places)

    def _about(self, blocks: Integers, number: int, is_near: NDArray[np.bool_]) -> Integers:
        """Those near one, as it sees them: itself, and then the rest in a fixed order."""
        near = blocks[is_near] - blocks[number]
        near[:, SORT] += blocks[number, SORT]
        near[:, TURN] %= self.geometry.directions
        near[:, PLACES] = near[:, PLACES] @ self._spins[-blocks[number, TURN]]
        keys = 2 * near[:, PLACE] @ WEIGHTS + self._poses(near)
        is_other = np.flatnonzero(is_near) != number
        ordered: Integers = near[np.lexsort((keys, is_other))]
        return ordered

    def _poses(self, blocks: Integers) -> Integers:
        return blocks[:, SORT] * self.geometry.directions + blocks[:, TURN]

    def _lie(
        self, blocks: Integers, depth: int
    ) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
        """Their centres, and how far from those their tiles' centres are spread."""
        centres, spreads = self._discs[-depth % self.stride]
        poses = self._poses(blocks)
        return blocks[:, PLACE] @ self.geometry.roots + centres[poses], spreads[poses]

    def _discs_at(self, level: int) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
        def spread(sort: Supertile) -> float:
            tiles = map(self.geometry.tile, sort.tiles(0))
            return max(abs(self.geometry.centre(tile) - sort.centre) for tile in tiles)

        poses = [(s, turn) for s in self.levels[level] for turn in range(self.geometry.directions)]
        centres = [sort.centre * sort.spin(turn) for sort, turn in poses]
        return np.array(centres), np.array([spread(sort) for sort, _ in poses])

    def _parts_at(self, level: int) -> "_PartRows":
        ring = self.geometry.ring
        table = []
        for alike in zip(*self.levels[level :: self.stride][: self._order], strict=True):
            for turn in range(ring.directions):
                rows = []
                for parts in zip(*(each.turned(turn) for each in alike), strict=True):
                    sort = self.levels[level - 1].index(parts[0].supertile)
                    places = [c for part in parts for c in ring.coefficients(part.place)]
                    rows.append([sort, parts[0].turn, *places])
                table.append(rows)
        return _PartRows(table)


class _PartRows:
    """For each sort and turn, the rows that a block at the origin gives way to."""

    def __init__(self, rows: list[list[list[int]]]) -> None:
        most = max(map(len, rows))
        self._rows: Integers = np.array([each + each[:1] * (most - len(each)) for each in rows])
        self._is_used = np.array([[n < len(each) for n in range(most)] for each in rows])

    def laid(self, poses: Integers, places: Integers) -> Integers:
        rows = self._rows[poses]
        rows[:, :, PLACES] += places[:, None]
        used: Integers = rows[self._is_used[poses]]
        return used

"""The complete list of a tiling's legal neighbourhoods, out to some radius."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.proving.substitution import PLACE, SORT, TURN, Cluster, Substitution
from tilelab.proving.tiles import POSES, WEIGHTS, Integers, TileGeometry, pose, shape_and_turn
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.patches.kinds import kind_of
from tilelife.tilings.geometry import Cell

# Tiles lie at round distances, where rounding errors would choose who is within one.
_OFF_ROUND = 0.001234
# A smaller cluster, once cut, would not reach as far round each of its parts.
_LEAST_GATHERED = 5


class Ball(NamedTuple):
    """The tiles whose centres are within the radius of one's, which lies unturned at the origin.

    That tile is `middle` in `cluster`.
    """

    shape: int
    tiles: Integers
    cluster: Cluster
    middle: int


class Atlas:
    """Every legal ball, once, up to turns. The radius is in edges.

    Rhombs carry the substitution's marks, so a half turn makes another tile of one.
    """

    def __init__(self, tiling: str, radius: float) -> None:
        self.plane = EndlessPlane(kind_of(tiling))
        self.geometry = geometry = TileGeometry(self.plane)
        self.radius = radius + _OFF_ROUND
        self._substitution = Substitution(geometry)
        self._centres = np.zeros(POSES, np.complex128)
        corners = [list(map(geometry.ring.coefficients, each)) for each in self.plane.nest.outlines]
        self._corners: Integers = np.zeros((POSES, len(corners[0]), 4), np.int64)
        for shape, outline in enumerate(corners):
            for turn, spin in enumerate(geometry.spins):
                self._corners[pose(shape, turn)] = outline @ spin
                self._centres[pose(shape, turn)] = geometry.centre(pose(shape, turn))

        found: dict[tuple[int, bytes], Ball] = {}
        gathered = max(self.radius, _LEAST_GATHERED) + self.plane.radius
        for cluster in self._substitution.clusters(gathered, self._is_whole):
            if not self._is_whole(cluster):
                raise AssertionError(f"a cluster of {tiling} does not cover its balls")
            for ball in self._balls_in(cluster):
                found.setdefault((ball.shape, ball.tiles.tobytes()), ball)
        self.balls = list(found.values())

    def middle_of(self, ball: Ball) -> Cell:
        """A tile of the endless tiling that has this ball about it, perhaps turned."""
        turn, origin = self._substitution.locate(ball.cluster)
        cell = self.geometry.cell(self.geometry.turned(ball.middle, turn), origin)
        assert cell, "the recurrence is not the tiling's"
        return cell

    def holding(self, shape: int, tiles: Iterable[int]) -> int:
        """The balls about a tile of this shape that have all these tiles, as a bit for each."""
        balls, holders = self._holders[shape]
        for tile in tiles:
            balls &= holders.get(tile, 0)
        return balls

    @cached_property
    def _holders(self) -> list[tuple[int, dict[int, int]]]:
        def bits(numbers: Integers) -> int:
            row = np.zeros(len(self.balls), np.bool_)
            row[numbers] = True
            return int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")

        found = []
        for shape in range(len(self.plane.outlines)):
            numbers = np.flatnonzero([ball.shape == shape for ball in self.balls])
            each = [self.balls[number].tiles for number in numbers]
            tiles = np.concatenate(each)
            order = tiles.argsort()
            distinct, starts = np.unique(tiles[order], return_index=True)
            owners = np.split(np.repeat(numbers, list(map(len, each)))[order], starts[1:])
            holders = dict(zip(distinct.tolist(), map(bits, owners), strict=True))
            found.append((bits(numbers), holders))
        return found

    def _laid(self, cluster: Cluster) -> tuple[Integers, Integers, NDArray[np.complex128], int]:
        """Its tiles, their poses and centres, and how many at the front are the first block's."""
        tiles = self._substitution.tiles(cluster.blocks)
        poses = pose(1, 0) * tiles[:, SORT] + tiles[:, TURN]
        centres = tiles[:, PLACE] @ self.geometry.roots + self._centres[poses]
        return tiles, poses, centres, self._substitution.levels[0][cluster.blocks[0, SORT]].count

    def _balls_in(self, cluster: Cluster) -> Iterable[Ball]:
        tiles, poses, centres, own = self._laid(cluster)
        for number, (shape, turn) in enumerate(map(shape_and_turn, poses[:own].tolist())):
            near = tiles[abs(centres - centres[number]) <= self.radius]
            places = (near[:, PLACE] - tiles[number, PLACE]) @ self.geometry.spins[-turn] @ WEIGHTS
            turns = (near[:, TURN] - turn) % self.geometry.directions
            middle = int(poses[number] + tiles[number, PLACE] @ WEIGHTS)
            yield Ball(shape, np.sort(places + pose(1, 0) * near[:, SORT] + turns), cluster, middle)

    def _is_whole(self, cluster: Cluster) -> bool:
        """Whether every side that comes within the radius has a tile beyond it."""
        tiles, poses, centres, own = self._laid(cluster)
        corners = self._corners[poses] + tiles[:, None, PLACE]
        keys = corners @ WEIGHTS
        # Two tiles that share a side have its midpoint in common.
        midpoints = (keys + np.roll(keys, -1, axis=1)).ravel()
        _, firsts, counts = np.unique(midpoints, return_index=True, return_counts=True)
        tile, side = np.divmod(firsts[counts == 1], keys.shape[1])
        starts = corners[tile, side] @ self.geometry.roots
        sides = corners[tile, (side + 1) % keys.shape[1]] @ self.geometry.roots - starts
        seen = (centres[:own, None] - starts) / sides
        return bool((abs((seen - seen.real.clip(0, 1)) * sides) > self.radius).all())

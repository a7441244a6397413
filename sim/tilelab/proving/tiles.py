"""Exact tiles near an origin, each held in one integer, so that moving one is an addition."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.spaces.patches.exact import Placement
from tilelife.tilings.geometry import Cell

Integers = NDArray[np.int64]

# A tile is its pose, which is its shape and turn, plus its place's coefficients times the weights.
POSES, _TURNS, _BASE = 32, 16, 1 << 12
WEIGHTS = POSES * _BASE ** np.arange(4)


def pose(shape: int, turn: int) -> int:
    return shape * _TURNS + turn


def shape_and_turn(tile: int) -> tuple[int, int]:
    return divmod(tile % POSES, _TURNS)


def place_of(tile: int) -> int:
    """What to add to a tile at the origin to bring it there."""
    return tile - tile % POSES


def coefficients(tile: int) -> list[int]:
    found, rest = [], tile // POSES
    for _ in range(4):
        rest, digit = divmod(rest + _BASE // 2, _BASE)
        found.append(digit - _BASE // 2)
    return found


class TileGeometry:
    """The geometry of such tiles, and the way between them and an endless tiling's own."""

    def __init__(self, plane: EndlessPlane) -> None:
        self.plane, self.ring = plane, plane.nest.ring
        self.directions = self.ring.directions
        self.spins: Integers = np.array(
            [
                [self.ring.coefficients(self.ring.step(turn + power)) for power in range(4)]
                for turn in range(self.directions)
            ]
        )
        """For each turn, the matrix by which a row of coefficients is multiplied."""
        self.roots = np.exp(1j * math.tau * np.arange(4) / self.directions)
        self.turned, self.centre = cache(self._turned), cache(self._centre)

    def tile(self, placement: Placement, origin: int = 0) -> int:
        shape, turn, place = placement
        return pose(shape, turn) + int(WEIGHTS @ self.ring.coefficients(place - origin))

    def placement(self, cell: Cell) -> Placement:
        chunk, number = self.plane.chunk_of(cell)
        shape, turn, place = chunk.supertile.tiles(chunk.turn)[number]
        return shape, turn, chunk.place + place

    def cell(self, tile: int, origin: int) -> Cell | None:
        """The tiling's own name for a tile measured from `origin`, if it has that tile."""
        start = self.ring.locate(origin) - self.plane.nest.middle
        cell = self.plane.tile_centred(start + self.centre(tile))
        return cell if cell and self.tile(self.placement(cell), origin) == tile else None

    def point(self, tile: int) -> int:
        """Its place, as the tiling's ring holds it."""
        return sum(c * self.ring.step(power) for power, c in enumerate(coefficients(tile)))

    def _turned(self, tile: int, by: int) -> int:
        shape, turn = shape_and_turn(tile)
        place = self.ring.turned(self.point(tile), by)
        return self.tile((shape, (turn + by) % self.directions, place))

    def _centre(self, tile: int) -> complex:
        shape, turn = shape_and_turn(tile)
        outline = self.plane.nest.shapes[shape]
        return self.ring.locate(self.point(tile)) + outline.centre * outline.spin(turn)

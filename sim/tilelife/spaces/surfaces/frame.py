"""Coordinates along and across a board, counted in its cells."""

from dataclasses import dataclass
from functools import cached_property

from tilelife.tilings import Point, Tiling
from tilelife.tilings.geometry import Basis, Cell, to_lattice, to_world


@dataclass(frozen=True)
class BoardAxes:
    """Two steps of a tiling's lattice: one along the board's width, one across it."""

    tiling: Tiling
    along: Cell = (1, 0)
    across: Cell = (0, 1)

    @property
    def index(self) -> int:
        """How many of the tiling's cells make one of the frame's."""
        return self.along[0] * self.across[1] - self.along[1] * self.across[0]

    def step(self, along: float, across: float) -> Cell:
        """The lattice step with these coordinates, which are halves at a cell's centre."""
        (ai, aj), (ci, cj) = self.along, self.across
        return round(along * ai + across * ci), round(along * aj + across * cj)

    def vector(self, along: float, across: float) -> Point:
        return to_world(self._basis, along, across)

    def coordinates(self, point: Point) -> Point:
        """The inverse of `vector`."""
        return to_lattice(self._basis, point)

    @cached_property
    def _basis(self) -> Basis:
        return to_world(self.tiling.basis, *self.along), to_world(self.tiling.basis, *self.across)

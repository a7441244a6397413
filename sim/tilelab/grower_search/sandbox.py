"""The sandbox on which growers are reduced, stepped by the search's own kernel."""

from functools import lru_cache
from math import isqrt

import numpy as np

from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.growth_filter import LARGEST_PATTERN, run
from tilelab.lattice_search.ship_filter import Integers, Scratch
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.work import Work

FIELD_BYTES = 1 << 25


class Plane:
    """A field with room for long trails, where a tile is one number."""

    def __init__(self, ground: Terrain) -> None:
        self._side = isqrt(FIELD_BYTES >> ground.field.slot_bits) | 1
        self.field: Scratch = ground.scratch(self._side, LARGEST_PATTERN)

    def numbers_of(self, tiles: Integers) -> Integers:
        i, j, slot = tiles.T
        cell = (j + self._side // 2) * self._side + i + self._side // 2
        return np.asarray((cell << self.field.slot_bits) + slot, np.int64)

    def lay(self, cells: States) -> int:
        """Returns how many there are, or 0 if they do not fit."""
        if not 0 < len(cells) <= LARGEST_PATTERN:
            return 0
        self.field.cells[: len(cells)] = self.numbers_of(np.array(list(cells)))
        return len(cells)

    def lift(self, size: int) -> States:
        cell, slot = np.divmod(self.field.cells[:size], 1 << self.field.slot_bits)
        j, i = np.array(np.divmod(cell, self._side)) - self._side // 2
        return dict.fromkeys(zip(i.tolist(), j.tolist(), slot.tolist(), strict=True), 1)


plane_of = lru_cache(maxsize=1)(Plane)


class KernelSandbox(PlaneSandbox):
    """For two states only. A pattern that outgrows the plane counts as having died."""

    stride = 32

    def __init__(self, sandbox: PlaneSandbox) -> None:
        super().__init__(sandbox.tiling, sandbox.rule, sandbox.neighbours, sandbox.reading)
        ground, self._size = Terrain.of(sandbox), 0
        self._wide, self._table = plane_of(ground), ground.tables([self.rule], self.reading)[0]

    def lay(self, cells: States) -> None:
        self._size = self._wide.lay(cells)

    def run(self, generations: int) -> list[int]:
        counts: list[int] = run(self._wide.field, self._table, self._size, generations).tolist()
        self._size = counts[-1]
        return counts

    def after(self, cells: States, generations: int) -> Work[States]:
        yield
        self.lay(cells)
        return self._wide.lift(self.run(generations)[-1]) if generations else cells

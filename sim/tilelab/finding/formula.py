"""The formula whose solutions are the objects of one period and shift in a box.

There is a variable for each bit of each tile in each phase. Counting rules add neighbours in unary,
and other rules use the engines' circuits.
"""

import re
from collections.abc import Callable, Container
from itertools import product
from math import dist
from typing import NamedTuple

from tilelab.finding.clauses import FALSE, Clauses
from tilelife.analysis.sandbox import Sandbox
from tilelife.circuits.wiring import layers_for
from tilelife.errors import LimitError, TileLifeError
from tilelife.sizes import parse_size
from tilelife.spaces.space import TileName
from tilelife.tilings.geometry import Cell

MOST_TILES = 100_000  # over all the generations of a period
MOST_CLAUSES = 8_000_000


class Target(NamedTuple):
    """The first phase lies in the box. If it is `confined`, the rest keep to the box's path."""

    period: int
    shift: Cell
    box: tuple[int, int]
    confined: bool

    @classmethod
    def read(cls, period: int, shift: str, box: str, confined: bool) -> "Target":
        number = r"\s*([-+]?\d{1,9})\s*"
        if not (
            found := re.fullmatch(
                rf"\s*[(\[]?{number}[, ]{number}[)\]]?\s*", shift.replace("−", "-")
            )
        ):
            raise TileLifeError(f"A shift is two whole numbers, as 1,-1, not {shift[:40]!r}.")
        width, height = parse_size(box)
        if width % 1 or height % 1 or min(width, height) < 1:
            raise TileLifeError(f"A box is a whole number of cells each way, as 8x6, not {box!r}.")
        return cls(period, (int(found[1]), int(found[2])), (int(width), int(height)), confined)


def regions(sandbox: Sandbox[TileName], wish: Target) -> list[list[TileName]]:
    """The tiles that may be alive in each phase."""
    (width, height), (di, dj) = wish.box, wish.shift
    slots = len(sandbox.tiling.polygons) if sandbox.tiling else 1
    _check_size((width + abs(di)) * (height + abs(dj)) * slots * wish.period, "")
    if sandbox.tiling:
        across = range(min(di, 0), width + max(di, 0))
        up = range(min(dj, 0), height + max(dj, 0))
        box: list[TileName] = list(product(range(width), range(height), range(slots)))
        path: list[TileName] = list(product(across, up, range(slots)))
    else:
        ground = sandbox.space.patch or sandbox.space.endless
        assert ground
        box = path = list(ground.middle(width * height))
    if wish.confined:
        return [box, *[path] * (wish.period - 1)]
    reached = [box]
    while len(reached) < wish.period:
        reached.append(sorted(sandbox.near(reached[-1])))
        _check_size(sum(map(len, reached)), ", or --confined")
    return reached


class ObjectFormula:
    """`heed` is called now and then while it is made, and may raise to stop that."""

    def __init__(self, sandbox: Sandbox[TileName], wish: Target, heed: Callable[[], None]) -> None:
        self.clauses = clauses = Clauses()
        states = sandbox.rule.states
        self._empty = empty = (FALSE,) * layers_for(states)
        self._phases = phases = [
            {tile: tuple(clauses.variable() for _ in empty) for tile in region}
            for region in regions(sandbox, wish)
        ]
        for now, then in zip(
            phases, [*phases[1:], sandbox.moved(phases[0], wish.shift)], strict=True
        ):
            for tile in sorted(sandbox.near(now) | then.keys()):
                own, *around = (
                    now.get(each, empty) for each in (tile, *sandbox.neighbours_of(tile))
                )
                clauses.obey(sandbox.law(tile), states, own, around, then.get(tile, empty))
                heed()
                if len(clauses.listed) > MOST_CLAUSES:
                    raise LimitError(
                        f"That question needs over {MOST_CLAUSES:,} clauses, which is the limit. "
                        "Take a smaller box or a shorter period."
                    )
        first = phases[0]
        for state, unused in product(first.values(), range(states, 1 << len(empty))):
            clauses.one_of(-clauses.is_in(state, unused))
        clauses.one_of(*(bit for state in first.values() for bit in state))
        self._forbid_shorter_periods(sandbox, wish)
        # Whatever is free to leave the box can as well start in its corner.
        for axis in (0, 1) if sandbox.tiling and not wish.confined else ():
            edge = [it for tile, it in first.items() if isinstance(tile, tuple) and not tile[axis]]
            clauses.one_of(*(bit for state in edge for bit in state))

        centres = {tile: sandbox.space.tiling.centre(tile) for tile in first}
        middle = [sum(axis) / len(first) for axis in zip(*centres.values(), strict=True)]
        inner = sorted(first, key=lambda tile: round(dist(centres[tile], middle), 6))
        self.splits = [bit for tile in inner for bit in first[tile]]
        """The variables by which to cut the question into cases, the most telling first."""

    def states(self, true: Container[int]) -> list[int]:
        """Of the box's tiles in the first phase, given the variables that a solution makes true."""
        return [
            sum(1 << weight for weight, bit in enumerate(state) if bit in true)
            for state in self._phases[0].values()
        ]

    def _forbid_shorter_periods(self, sandbox: Sandbox[TileName], wish: Target) -> None:
        (di, dj), differ, empty = wish.shift, self.clauses.differ, self._empty
        for times in range(2, wish.period + 1):
            if not (wish.period % times or di % times or dj % times):
                early = self._phases[wish.period // times]
                moved = sandbox.moved(self._phases[0], (di // times, dj // times))
                pairs = (
                    zip(early.get(tile, empty), moved.get(tile, empty), strict=True)
                    for tile in {**early, **moved}
                )
                self.clauses.one_of(*(differ(a, b) for bits in pairs for a, b in bits))


def _check_size(tiles: int, other_way: str) -> None:
    if tiles > MOST_TILES:
        raise LimitError(
            f"That question has over {MOST_TILES:,} tiles in all its phases, which is the limit. "
            f"Take a smaller box or a shorter period{other_way}."
        )

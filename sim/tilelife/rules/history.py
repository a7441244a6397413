"""Any two-state rule, with a record of where it has been. The odd states are alive."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from tilelife.circuits.gates import ZERO, Wire
from tilelife.circuits.wiring import Wiring
from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.rules.grids import Grid
from tilelife.tilings.geometry import Point

EMPTY, ALIVE, TRACE, MARKED_ALIVE, MARKED_EMPTY, FIRST_ALIVE, WALL = STATES = range(7)
_NAMES = [
    *("empty", "alive", "once alive"),
    *("marked, alive", "marked, empty", "alive from the start", "wall"),
]
# Golly's hues, on a light page and then on a dark one.
_COLOURS = {
    ALIVE: ("#0b6b2e", "#3ddc5a"),
    TRACE: ("#c5d3f0", "#24357d"),
    MARKED_ALIVE: ("#4fb873", "#d8ffd8"),
    MARKED_EMPTY: ("#f7a39a", "#b8302a"),
    FIRST_ALIVE: ("#c99700", "#ffe23d"),
    WALL: ("#8b8b8b", "#707070"),
}
_IF_IT_LIVES = ALIVE, ALIVE, ALIVE, MARKED_ALIVE, MARKED_ALIVE, FIRST_ALIVE, WALL
_IF_NOT = EMPTY, TRACE, TRACE, MARKED_EMPTY, MARKED_EMPTY, MARKED_EMPTY, WALL


@dataclass(frozen=True)
class HistoryTransition(Transition):
    plain: Transition

    def next_state(self, own: int, around: Sequence[int]) -> int:
        lives = not _is_walled(own, around) and self.plain.next_state(own & 1, _plainly(around))
        return (_IF_IT_LIVES if lives else _IF_NOT)[own]

    def wire(self, tile: Wiring) -> list[Wire]:
        gates, (alive, two, four) = tile.gates, tile.state()
        both, either, unless = gates.both, gates.either, gates.unless
        (lives,) = self.plain.wire(tile.layer(0))
        wall = both(two, four)
        lives = unless(lives, either(wall, both(alive, _touches_wall(tile))))
        # Marks move between the two upper bits: 3 dies as 4, and 4 is born as 3.
        marked, first = either(four, both(alive, two)), both(alive, four)
        trace = unless(either(alive, two), either(lives, marked))
        next_two = either(trace, both(lives, unless(marked, first)))
        return [lives, either(wall, next_two), either(first, unless(marked, lives))]

    @property
    def counted(self) -> dict[int, int] | None:
        if (plain := self.plain.counted) is None:
            return None
        counted = {state: plain[state & 1] for state in STATES if state & 1 in plain}
        return counted | {WALL: max(1, plain.get(EMPTY, 0))}

    def explain(self, shape: str, own: int, around: Sequence[int]) -> str:
        if own == WALL or _is_walled(own, around):
            return super().explain(shape, own, around)
        return self.plain.explain(shape, own & 1, _plainly(around))


def _is_walled(own: int, around: Sequence[int]) -> bool:
    """A wall kills the live tiles that touch it, though they may be born there."""
    return own & 1 == 1 and WALL in around


def _plainly(around: Sequence[int]) -> list[int]:
    return [state & 1 for state in around]


def _touches_wall(tile: Wiring) -> Wire:
    """Each column is joined before it is shifted, as counts are."""
    gates = tile.gates
    columns: defaultdict[int, Wire] = defaultdict(lambda: ZERO)
    for di, dj, slot in sorted(tile.neighbours):
        _, two, four = tile.state_of((0, dj, slot))
        columns[di] = gates.either(columns[di], gates.both(two, four))
    return reduce(gates.either, (gates.shift(wire, di) for di, wire in columns.items()), ZERO)


@dataclass(frozen=True)
class HistoryRule(AnyRule):
    plain: AnyRule
    is_named: bool = False
    """Whether it was spelled LifeHistory."""

    states = len(STATES)
    state_names, state_colours = _NAMES, _COLOURS

    def __post_init__(self) -> None:
        shared = "reach", "tiling", "neighbours", "grid", "needs_rings"
        vars(self).update({name: getattr(self.plain, name) for name in shared})

    @property
    def unmarked(self) -> AnyRule:
        return self.plain

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        plain = self.plain.transitions(kinds, reading)
        return {kind: HistoryTransition(transition) for kind, transition in plain.items()}

    def bare(self) -> Self:
        return replace(self, plain=self.plain.bare())

    @property
    def readings(self) -> tuple[str, ...]:
        return self.plain.readings

    @property
    def soup_states(self) -> int:
        """Links and figures hold LifeHistory's soups by their seeds, and those have every state."""
        return WALL if self.is_named else ALIVE

    def warnings(self, kinds: Collection[TileKind]) -> list[str]:
        return self.plain.warnings(kinds)

    def adapted(self, sides: Collection[int], reading: str) -> Self:
        return replace(self, plain=self.plain.adapted(sides, reading))

    def fitted(self, tiling: str, kinds: Collection[TileKind]) -> Self:
        return replace(self, plain=self.plain.fitted(tiling, kinds))

    def is_its_mirror_image(self, axis: Point) -> bool:
        return self.plain.is_its_mirror_image(axis)

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        """Golly has History only at range 1, and without B0."""
        plain = self.plain.for_golly(tiling, neighbours, kind, grid)
        if not plain or self.reach > 1 or re.match("B0|MAP[g-z0-9+/]", plain):
            return None
        plain = plain.removesuffix(str(grid or ""))
        if self.is_named and plain != "B3/S23":
            return None
        return f"{'Life' if self.is_named else plain}History{grid or ''}"

    def __str__(self) -> str:
        grid = str(self.grid or "")
        return f"{'Life' if self.is_named else str(self.plain).removesuffix(grid)}History{grid}"

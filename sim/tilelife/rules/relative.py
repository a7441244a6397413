"""A two-state rule with B0, told of the tiles that differ from a uniform background.

Among those, nothing is born from nothing, so any engine can run it on an open board.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from tilelife.circuits.gates import ONE, ZERO, Wire
from tilelife.circuits.wiring import Wiring
from tilelife.rules.any_rule import AnyRule, TileKind, Transition


class Phase(NamedTuple):
    """The background's state in one generation, and in the next."""

    before: int
    after: int


@dataclass(frozen=True)
class RelativeTransition(Transition):
    """A tile that differs has one bit set: that of the phase to come. Each phase sets the next.

    So the tiles themselves say which phase is due, and engines need not know the generation.
    """

    literal: Transition
    phases: tuple[Phase, ...]

    def next_state(self, own: int, around: Sequence[int]) -> int:
        state = 0
        for layer, (before, after) in enumerate(self.phases):
            itself, *others = (each >> layer & 1 ^ before for each in (own, *around))
            differs = self.literal.next_state(itself, others) ^ after
            state |= differs << (layer + 1) % len(self.phases)
        return state

    def wire(self, tile: Wiring) -> list[Wire]:
        *others, last = (
            tile.gates.differ(self.literal.wire(tile.layer(n, before))[0], ONE if after else ZERO)
            for n, (before, after) in enumerate(self.phases)
        )
        return [last, *others]


class RelativeRule(AnyRule):
    """It goes through its phases in turn."""

    def __init__(self, literal: AnyRule, *phases: Phase) -> None:
        self._literal, self._phases = literal, phases
        self.states = 2 ** len(phases)
        self.reach, self.needs_rings = literal.reach, literal.needs_rings

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        literals = self._literal.transitions(kinds, reading).items()
        return {kind: RelativeTransition(each, self._phases) for kind, each in literals}

    def bare(self) -> Self:
        return self

    def __str__(self) -> str:
        return str(self._literal)

"""A counting rule as one kind of tile obeys it: in plain Python, as a circuit, and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from tilelife.circuits.gates import Wire
from tilelife.circuits.logic import Expression, formula_for, wire_up
from tilelife.circuits.wiring import Wiring
from tilelife.rules.any_rule import Transition

Counts = frozenset[int]
BirthAndSurvival = tuple[Counts, Counts]


def normalized_count(count: int, degree: int, largest_degree: int) -> int:
    """`count` of `degree` neighbours, scaled to `largest_degree`, with halves rounded up."""
    return (2 * count * largest_degree + degree) // (2 * degree) if degree else 0


@dataclass(frozen=True)
class CountingTransition(Transition):
    """The counts are true ones. A normalized rule was asked about counts out of `scale`."""

    birth: Counts
    survival: Counts
    states: int
    scale: int | None

    def next_state(self, own: int, around: Sequence[int]) -> int:
        lives = around.count(1) in (self.survival if own else self.birth)
        return following(own, lives, self.states)

    def wire(self, tile: Wiring) -> list[Wire]:
        return wire_following(tile, wire_counts(tile, (self.birth, self.survival)), self.states)

    @property
    def counted(self) -> dict[int, int]:
        return {1: max(self.birth | self.survival, default=0) + 1}

    def explain(self, shape: str, own: int, around: Sequence[int]) -> str:
        count, degree = around.count(1), len(around)
        counted = f"{count} of {degree} neighbours alive"
        if self.scale and self.scale != degree:
            counted += f", read as {normalized_count(count, degree, self.scale)} of {self.scale}"
        return verdict(shape, own, counted, self.next_state(own, around))


def following(own: int, lives: bool, states: int) -> int:
    """A tile that is not born stays empty, and one that does not survive ages."""
    return 1 if lives and own < 2 else own and (own + 1) % states


def verdict(shape: str, own: int, counted: str, then: int) -> str:
    fate = "it survives" if then == 1 else f"it goes to state {then}"
    if own == 0:
        fate = "it is born" if then else "it stays empty"
    elif then == 0:
        fate = "it dies" if own == 1 else "it empties"
    return f"{('Empty', 'Live', 'Fading')[min(own, 2)]} {shape}, {counted}: {fate}"


def wire_counts(tile: Wiring, rule: BirthAndSurvival) -> Wire:
    return wire_up(tile.gates, _fate(rule, len(tile.neighbours)), [tile.is_in(1), *tile.count(1)])


@lru_cache(maxsize=256)
def _fate(rule: BirthAndSurvival, degree: int) -> Expression:
    """Whether a tile lives, from whether it is alive and then the bits of its count."""
    possible = (1 << 2 * (degree + 1)) - 1
    lives = sum(1 << 2 * count + alive for alive in (0, 1) for count in rule[alive])
    return formula_for(possible & lives, possible & ~lives, degree.bit_length() + 1)


def wire_following(tile: Wiring, lives: Wire, states: int) -> list[Wire]:
    """Under Generations, a tile that does not live counts up through the states and back to 0."""
    if states == 2:
        return [lives]
    gates, state, alive = tile.gates, tile.state(), tile.is_in(1)
    occupied = reduce(gates.either, state)
    lives = gates.unless(lives, gates.unless(occupied, alive))
    # No state is above the last, so only the last has all of its bits.
    last = reduce(gates.both, (bit for n, bit in enumerate(state) if states - 1 >> n & 1))
    ages = gates.unless(gates.unless(occupied, lives), last)

    result = [gates.either(lives, gates.unless(ages, state[0]))]
    carry = state[0]
    for bit in state[1:]:
        total, carry = gates.half_adder(bit, carry)
        result.append(gates.both(total, ages))
    return result

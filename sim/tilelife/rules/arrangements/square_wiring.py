"""Any Hensel rule in about a hundred gates, where its plain table would take three times as many.

Eight wires, none changed by turning or reflecting the square, tell all 51 classes apart. The rule
is then a function of those and of the tile, of which only 102 cases can occur.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce

from tilelife.circuits.gates import Gates, Wire
from tilelife.circuits.logic import Expression, formula_for, wire_up
from tilelife.circuits.wiring import Wiring
from tilelife.rules.arrangements.classes import SQUARE_RING, class_of
from tilelife.rules.arrangements.half import Half

# Orders in which to split on the marks, last first. The tile's own state is number 8.
_ORDERS = ((1, 2, 0, 8, 5, 6, 7, 4, 3), (6, 7, 8, 2, 5, 1, 4, 0, 3))


def wire_by_marks(tile: Wiring, halves: tuple[Half, Half]) -> Wire:
    live = [tile.neighbour_is_in(1, place) for place in range(8)]
    inputs = [*_marks(tile.gates, live), tile.is_in(1)]
    formula, order = _formula(halves)
    return wire_up(tile.gates, formula, [inputs[number] for number in order])


def _marks(gates: Gates, live: Sequence[Wire]) -> list[Wire]:
    both, either, differ = gates.both, gates.either, gates.differ
    marks = []
    # Of the edges, and then of the corners: an odd number; two opposite; just two adjacent, or all.
    for a, b, c, d in (live[::2], live[1::2]):
        (one, pair), (other, other_pair) = gates.half_adder(a, c), gates.half_adder(b, d)
        two_ways = either(both(one, other), both(pair, other_pair))
        marks += [differ(one, other), either(pair, other_pair), two_ways]
    # How the two lie: whether an odd number of pairs are side by side, and any three in a row.
    pairs = [both(live[k - 1], live[k]) for k in range(8)]
    threes = (both(pairs[k - 1], either(pairs[k - 2], pairs[k])) for k in range(0, 8, 2))
    return [*marks, reduce(differ, pairs), reduce(either, threes)]


@cache
def _marks_by_class() -> dict[str, list[int]]:
    """Gates fold constants, so wires that are 0 or 1 give marks that are 0 or 1."""
    examples = {class_of(SQUARE_RING, live): live for live in range(256)}
    return {
        name: _marks(Gates(), [live >> place & 1 for place in range(8)])
        for name, live in examples.items()
    }


@lru_cache(maxsize=16)
def _formula(halves: tuple[Half, Half]) -> tuple[Expression, Sequence[int]]:
    cases = [
        ([*marks, alive], half.has(name))
        for name, marks in _marks_by_class().items()
        for alive, half in enumerate(halves)
    ]

    def in_order(order: Sequence[int]) -> tuple[Expression, Sequence[int]]:
        tables = [0, 0]
        for bits, lives in cases:
            tables[lives] |= 1 << sum(bits[number] << k for k, number in enumerate(order))
        return formula_for(tables[1], tables[0], len(order)), order

    return min(map(in_order, _ORDERS), key=lambda found: found[0].gates)

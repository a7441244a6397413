"""Compiles a neighbourhood and a rule into one straight-line circuit over bit planes.

A state is a binary number. Bit `layer` of every tile in `slot` makes up plane
`layer * slots + slot`, so a two-state board has one plane for each slot.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tilelife.circuits.gates import ZERO, Gate, Gates, Wire
from tilelife.circuits.wiring import Neighbours, Wiring, layers_for
from tilelife.engine.limits import MAX_WIRED_FORKS
from tilelife.errors import LimitError
from tilelife.rules.any_rule import Transition

if TYPE_CHECKING:
    from tilelife.rules.tables.tree import DecisionTree

Periods = tuple[int | None, int | None]

# A smaller tree is quicker as gates, which take 128 tiles at a time.
_FEWEST_WALKED_FORKS = 400


class Walk(NamedTuple):
    """A decision tree, and for each slot the tiles that its levels read."""

    tree: "DecisionTree"
    reads: tuple[Neighbours, ...]


class Circuit(NamedTuple):
    gates: tuple[Gate, ...]
    outputs: tuple[Wire, ...]
    """The next generation of each plane."""
    slots: int
    states: int
    reach: tuple[int, int]
    """How many cells away the furthest neighbour is, across and up."""
    walk: Walk | None = None
    """In place of gates, for a back end that asked with `may_walk`."""
    spontaneous: bool = False
    """Whether tiles are born with no live neighbour."""
    is_dear: bool = False
    """Whether it is by arrangement, and so has two to four times a count's gates."""


@lru_cache(maxsize=16)
def compile_circuit(
    adjacency: tuple[Neighbours, ...],
    transitions: tuple[Transition, ...],
    states: int = 2,
    periods: Periods = (None, None),
    may_walk: bool = False,
) -> Circuit:
    slots, layers = len(adjacency), layers_for(states)
    adjacency = tuple(
        tuple((_nearest(di, periods[0]), _nearest(dj, periods[1]), slot) for di, dj, slot in row)
        for row in adjacency
    )

    walk = _walk(adjacency, transitions[0], may_walk)
    gates = Gates()
    outputs = [ZERO] * (slots * layers)
    for slot, (neighbours, transition) in enumerate(zip(adjacency, transitions, strict=True)):
        if not walk:
            outputs[slot::slots] = transition.wire(Wiring(gates, slot, slots, states, neighbours))
    kept, wires = gates.needed_by(outputs)
    reach_i = max((abs(di) for row in adjacency for di, _, _ in row), default=0)
    reach_j = max((abs(dj) for row in adjacency for _, dj, _ in row), default=0)
    return Circuit(tuple(kept), tuple(wires), slots, states, (reach_i, reach_j), walk)


def _walk(adjacency: tuple[Neighbours, ...], transition: Transition, may_walk: bool) -> Walk | None:
    """A table is the same for every slot."""
    if not transition.walked:
        return None
    tree, places = transition.walked
    if may_walk and tree.forks >= _FEWEST_WALKED_FORKS:
        rows = ((*row, (0, 0, slot)) for slot, row in enumerate(adjacency))
        return Walk(tree, tuple(tuple(row[place] for place in places) for row in rows))
    if tree.forks > MAX_WIRED_FORKS:
        raise LimitError(
            f"this table's tree forks {tree.forks:,} times, and as a circuit the limit is "
            f"{MAX_WIRED_FORKS:,}. Use the engine 'wasm', which on the desktop needs wasmtime"
        )
    return None


@lru_cache(maxsize=1024)
def lone_circuit(transition: Transition, degree: int, states: int) -> tuple[list[Gate], list[Wire]]:
    """As for a cell that holds the tile in slot 0, and all its neighbours, so nothing shifts."""
    gates, neighbours = Gates(), tuple((0, 0, 1 + place) for place in range(degree))
    return gates.needed_by(transition.wire(Wiring(gates, 0, degree + 1, states, neighbours)))


def _nearest(offset: int, period: int | None) -> int:
    """The shortest way round, so that even on a tiny torus no offset passes a whole block."""
    if period is None or 2 * abs(offset) <= period:
        return offset
    return (offset + period // 2) % period - period // 2

"""A circuit as a list of guns, each shooting across at most two of the streams before it.

A stream shot across x carries ~x. Shot across x and then y it carries ~x & ~y, and what is left of
y is x & y. It can leave x as it was, but it always uses y up.
"""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from tilelab.logic.circuit import LogicCircuit, LogicGate, Truth

_PLANS_KEPT = 10


class Shot(NamedTuple):
    """`targets` are earlier shots, by number. Without any, it is an input or the constant true."""

    truth: Truth
    targets: tuple[int, ...] = ()


class Volley(NamedTuple):
    """Shots, and the number of the one whose stream ends by carrying each signal."""

    shots: tuple[Shot, ...]
    carriers: dict[Truth, int]

    def adding(self, shot: Shot) -> "Volley":
        return Volley((*self.shots, shot), self.carriers | {shot.truth: len(self.shots)})


class Gunner:
    """Looks for few shots, by carrying the best few plans along a gate at a time."""

    def __init__(self, circuit: LogicCircuit) -> None:
        self._circuit = circuit
        sources = [0, *circuit.inputs.values()]
        signals = [*sources, *(gate.truth for gate in circuit.gates)]
        self._sources = len(sources)
        # Signals go by number where they can, as a truth table may be slow to hash.
        self._numbers = {
            truth: number for number, signal in enumerate(signals) for truth in self._both(signal)
        }
        self._operands = [(self._numbers[it.left], self._numbers[it.right]) for it in circuit.gates]

    def volley(self) -> Volley | None:
        circuit, volleys = self._circuit, [Volley((), {})]
        made: list[LogicGate] = []
        for done, output in enumerate(circuit.outputs):
            for gate in circuit.needed_for(output, made):
                made.append(gate)
                ways = [way for volley in volleys for way in self._ways(volley, gate)]
                volleys = self._best(ways, len(made), done)
            volleys = [self._carrying(volley, output) for volley in volleys]
        if not volleys:
            return None
        volley = min(volleys, key=lambda it: len(it.shots))
        for truth in circuit.inputs.values():
            if Shot(truth) not in volley.shots:
                volley = Volley((*volley.shots, Shot(truth)), volley.carriers)
        return _hastened(volley)

    def _both(self, truth: Truth) -> tuple[Truth, Truth]:
        return truth, self._circuit.negated(truth)

    def _carrying(self, volley: Volley, truth: Truth) -> Volley:
        """The signal or its negation must be carried already, or be a source."""
        if truth in volley.carriers:
            return volley
        other = self._circuit.negated(truth)
        if other not in volley.carriers and (not other or truth in self._circuit.inputs.values()):
            return volley.adding(Shot(truth))
        volley = self._carrying(volley, other)
        return volley.adding(Shot(truth, (volley.carriers[other],)))

    def _ways(self, volley: Volley, gate: LogicGate) -> Iterator[Volley]:
        if not volley.carriers.keys().isdisjoint(self._both(gate.truth)):
            yield volley
            return
        yield volley  # in case what needed this gate has come about by itself
        if not {self._numbers[gate.left], self._numbers[gate.right]} <= self._at_hand(volley):
            return
        for left, right in product(self._both(gate.left), self._both(gate.right)):
            if gate.is_xor or (left == gate.left) == (right == gate.right):
                for way in self._across(volley, left, right):
                    if gate.is_xor:
                        yield from self._across(way, self._both(left | right)[1], left & right)
                    else:
                        yield way

    def _across(self, volley: Volley, one: Truth, other: Truth) -> Iterator[Volley]:
        """In either order, and with or without first saving the negation of what is used up."""
        ready = self._carrying(self._carrying(volley, one), other)
        for first, second in permutations((one, other)):
            for shots, carriers in (ready, self._carrying(ready, self._both(second)[1])):
                left = dict(carriers)
                targets = left[first], left.pop(second)
                left.setdefault(first & second, targets[1])
                yield Volley(shots, left).adding(Shot(self._both(first | second)[1], targets))

    def _at_hand(self, volley: Volley) -> set[int]:
        """The signals that are carried, and the sources that have not had their one shot."""
        spent = {self._numbers[shot.truth] for shot in volley.shots if not shot.targets} - {0}
        carried = {self._numbers.get(truth, 0) for truth in volley.carriers}
        return set(range(self._sources)) - spent | carried

    def _best(self, ways: list[Volley], gates_made: int, outputs_done: int) -> list[Volley]:
        """Of those that have lost nothing that is still needed."""
        outputs = self._circuit.outputs
        wanted = {self._numbers[output] for output in outputs[outputs_done:]}
        scored = []
        for way in ways:
            at_hand = self._at_hand(way)
            needed, owed = wanted - at_hand, 0
            for gate in reversed(range(gates_made, len(self._operands))):
                if gate + self._sources in needed:
                    needed ^= {gate + self._sources}
                    needed |= set(self._operands[gate]) - at_hand
                    owed += 1
            if not needed and all(output in way.carriers for output in outputs[:outputs_done]):
                scored.append((len(way.shots) + 1.5 * owed, way))
        best: dict[frozenset[Truth], Volley] = {}
        for _, way in sorted(scored, key=lambda it: it[0]):
            best.setdefault(frozenset(way.carriers.keys() & self._numbers), way)
            if len(best) == _PLANS_KEPT:
                break
        return list(best.values())


def _hastened(volley: Volley) -> Volley:
    """With each shot across two lanes as early as it can be, before other things are in its way."""
    order: list[int] = []
    for number, (_, targets) in enumerate(volley.shots):
        touching = [
            place
            for place, it in enumerate(order)
            if not {it, *volley.shots[it].targets}.isdisjoint(targets)
        ]
        order.insert(touching[-1] + 1 if len(targets) > 1 else number, number)
    shots = (volley.shots[number] for number in order)
    return Volley(
        tuple(Shot(truth, tuple(map(order.index, targets))) for truth, targets in shots),
        {truth: order.index(number) for truth, number in volley.carriers.items()},
    )

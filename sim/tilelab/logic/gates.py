"""The gates, each with ports of fixed lane and phase. Any symmetry, shift or delay keeps them."""

from collections.abc import Callable

from tilelab.logic.kit import PERIOD, Kit
from tilelab.logic.parts import TAP, Assembly, Fitting, running
from tilelab.logic.waves import Background, Bits, CircuitStage
from tilelab.reactions import Voyage

PORT = 8  # cells from a port to the nearest meeting
SPACING = 6  # cells between two meetings on one stream

Ports = tuple[list[Voyage], list[Voyage]]
"""The inputs and the outputs, before `PORT` is added to each."""


def _not(it: Assembly, a: Voyage) -> Ports:
    return [a], [it.fire(a, 1)]


def _and(it: Assembly, a: Voyage) -> Ports:
    """At a lag of 3, two ships make one, on a third course."""
    b = it.across(a, 1, 3)
    it.eat(it.onward(a, SPACING))
    it.eat(it.onward(b, SPACING))
    return [a, b], [it.onward(it.kit.beside(a, Voyage(5, time=1)), SPACING)]


def _or(it: Assembly, a: Voyage) -> Ports:
    neither = it.onward(it.fire(a, 1), SPACING)
    b = it.across(neither, -1, 0)
    it.eat(it.onward(b, SPACING))
    return [a, b], [it.fire(it.onward(neither, 2 * SPACING), -1, mirrored=True)]


def _copy(it: Assembly, a: Voyage) -> Ports:
    return [a], [a, it.fire(it.onward(it.fire(a, 1, TAP), SPACING), -1, mirrored=True)]


def _turn(it: Assembly, a: Voyage) -> Ports:
    return [a], [it.reflect(a, 2)]


def _delay(it: Assembly, a: Voyage) -> Ports:
    """A detour that comes back to its lane. Each cell further out adds 12 generations."""
    aside = it.reflect(it.onward(it.reflect(a, 2), 2 * SPACING), -2)
    back = it.reflect(it.onward(aside, 5 * SPACING), -2)
    return [a], [it.reflect(it.onward(back, 2 * SPACING - 1), 2)]


def _crossover(it: Assembly, a: Voyage) -> Ports:
    """Each ship passes through a gap of the other stream."""
    both = [a, it.across(a, 1, PERIOD // 2)]
    return both, both


GATES: dict[str, Callable[[Assembly, Voyage], Ports]] = {
    "not": _not,
    "and": _and,
    "or": _or,
    "copy": _copy,
    "turn": _turn,
    "delay": _delay,
    "crossover": _crossover,
}


class KitGate(Assembly):
    """One of `GATES`, with an eater beyond each output. Making it proves it."""

    def __init__(self, kit: Kit, name: str) -> None:
        super().__init__(kit)
        inputs, outputs = GATES[name](self, Voyage(0))
        self.inputs = [self.onward(it, -PORT) for it in inputs]
        self.outputs = [self.onward(it, PORT) for it in outputs]
        start, end = min(it.time for it in self.inputs), max(it.time for it in self.outputs)
        self.stage = CircuitStage(self.inputs, start, self.outputs, end)
        beyond = (self.onward(it, (end - it.time) // kit.fleet.period + 2) for it in self.outputs)
        self.tiles = running(kit, self.fittings + [Fitting(Kit.eater, it) for it in beyond])
        background = Background(kit.fleet, self.tiles)
        at_rest = [
            kit.fleet.cells([it], end).keys() <= background.phases[end % PERIOD]
            for it in self.outputs
        ]
        self.table: dict[Bits, Bits] = {
            inputs: tuple(bit ^ rest for bit, rest in zip(outputs, at_rest, strict=True))
            for inputs, outputs in background.table(self.stage).items()
        }
        """Which outputs have a ship for each set of inputs, whatever comes before or after."""
        background.table(CircuitStage(self.outputs, end, [], end + PERIOD // 2))
        self.footprint = background.footprint()

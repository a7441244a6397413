"""Boolean expressions as one pattern of B3/S23 on 3.6.3.6."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tilelab.logic.circuit import LogicCircuit, Truth
from tilelab.logic.crossbar import Crossbar
from tilelab.logic.fittings import Fittings
from tilelab.logic.kit import PERIOD, RULE, TILING
from tilelab.logic.lanes import PACE, Lane
from tilelab.logic.weave import weave
from tilelife.patterns import Pattern
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Point


class Leg(NamedTuple):
    """A straight piece of a lane, over which it carries one signal.

    A ship's middle is at `start` in generation `time`, modulo the period, if there is a ship.
    Whether there is follows `truth`, from `settled_by` generations after the inputs last changed.
    """

    start: Point
    end: Point
    time: int
    truth: Truth
    settled_by: int


class Readout(NamedTuple):
    expression: str
    probe: frozenset[Tile]


class Machine:
    """`cells` are generation 0, with every input false and every lane empty.

    An input's tiles may be flipped in any generation that is a multiple of `period`. Within
    `settled_by` generations the whole pattern repeats, and each true output's probe is never empty.
    """

    period = PERIOD

    def __init__(self, expressions: Sequence[str]) -> None:
        self.circuit = circuit = LogicCircuit(expressions)
        self._fittings = fittings = Fittings()
        self.wiring = wiring = weave(circuit, fittings) or Crossbar(circuit).wiring()
        lanes = wiring.lanes
        self.inputs = {
            name: frozenset(fittings.switch(lanes[number]))
            for name, number in zip(circuit.inputs, wiring.inputs, strict=True)
        }
        self.outputs = [
            Readout(text, frozenset(fittings.probe(lanes[number])))
            for text, number in zip(expressions, wiring.outputs, strict=True)
        ]
        self.cells = frozenset[Tile]().union(
            *self.inputs.values(), *map(fittings.gun, lanes), *map(fittings.eater, lanes)
        )
        # The last ship that was not as it should be must also have been eaten.
        last = max(lane.ready_at(lane.end) for lane in lanes)
        self.settled_by = (last // PERIOD + 2) * PERIOD

    def pattern(self, true: Iterable[str] = ()) -> Pattern:
        """With the named inputs true."""
        cells = self.cells.difference(*(self.inputs[name] for name in true))
        return Pattern(dict.fromkeys(sorted(cells), 1), RULE, TILING)

    def values(self, true: Collection[str]) -> list[bool]:
        """What the outputs settle to, with the named inputs true."""
        row = sum(1 << k for k, name in enumerate(self.inputs) if name in true)
        return [bool(truth >> row & 1) for truth in self.circuit.outputs]

    def truth_of(self, expression: str) -> Truth:
        """Of any expression in the machine's inputs, to compare with a leg's."""
        return LogicCircuit([*self.inputs, expression]).outputs[-1]

    def legs(self) -> list[list[Leg]]:
        """Each lane's, from its gun's muzzle to its eater's mouth. They end at its meetings."""
        return [list(self._legs(lane)) for lane in self.wiring.lanes]

    def _legs(self, lane: Lane) -> Iterable[Leg]:
        for start, end in pairwise(sorted((lane.start, *lane.meetings, lane.end))):
            since, truth, ready = max(it for it in lane.stretches if it.start <= start)
            yield Leg(
                self._fittings.middle(lane, start),
                self._fittings.middle(lane, end),
                lane.time_at(start),
                truth & self.circuit.true,
                ready + PACE * (end - since),
            )

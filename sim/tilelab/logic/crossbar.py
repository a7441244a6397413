"""Lays any circuit on a grid, with a row for each signal and a column for each product.

Every row keeps one clock and every column another, so any row passes any column. Where they must
affect each other there is a *junction*. The machine is large, but there is always room for it.
"""

from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from tilelab.logic.circuit import LogicCircuit, LogicGate, Truth
from tilelab.logic.fittings import PROBE_GAP
from tilelab.logic.kit import PERIOD
from tilelab.logic.lanes import INPUT_TIMES, PACE, PROBE, Harness, Lane, met

ROW, COLUMN = 2, 1  # courses
COLUMN_PITCH, ROW_PITCH = 54, 52
_COLUMN_LAG = 36


class Junction(NamedTuple):
    """It lets one lane go on only where another is true, or with two `links` only where it is not.

    The first link taps the source, and each cancels the next. Should the target begin here, it is
    at `start`, and should the source finish, at `end`. All are for the crossing at cell (0, 0).
    """

    links: tuple[Lane, ...]
    start: int
    end: int


# By the source's course, and whether it is negated. Any of them fits beside any other.
JUNCTIONS = {
    (ROW, False): Junction((Lane(3, -11, 0, 46, -4, 16, False, True),), -19, 3),
    (ROW, True): Junction(
        (Lane(3, -19, 0, 14, -4, 21, False, True), Lane(2, -19, 9, 48, -11, 15, True)), -20, 3
    ),
    (COLUMN, False): Junction((Lane(0, -9, 9, 8, -4, 14, False, True),), -13, 9),
    (COLUMN, True): Junction(
        (Lane(0, -25, 25, 22, -4, 15, False, True), Lane(1, -25, 15, 59, -4, 20)), -14, 3
    ),
}


class Product(NamedTuple):
    """A column that carries the AND of some signals, and whether its row gets the negation."""

    factors: tuple[Truth, ...]
    is_negated: bool


class Crossbar:
    """Rows and columns lie on numbered tracks, which they share where they can."""

    def __init__(self, circuit: LogicCircuit) -> None:
        self._circuit = circuit
        self._lanes: list[Lane] = []
        self._rows: dict[Truth, int] = {}
        self._spans: dict[int, tuple[int, int]] = {}  # a row's first and last columns for tapping
        self._free_from: dict[int, float] = {}  # on each row's track
        self._crossed: dict[int, set[int]] = defaultdict(set)  # on each column's track

    def wiring(self) -> Harness:
        circuit, plain = self._circuit, self._circuit.plain
        inputs = [self._input(truth, track) for track, truth in enumerate(circuit.inputs.values())]
        operands = [[plain(gate.left), plain(gate.right)] for gate in circuit.gates]
        uses = Counter([*map(plain, circuit.outputs), *(it for pair in operands for it in pair)])
        for gate, pair in zip(circuit.gates, operands, strict=True):
            self._gate(gate)
            uses.subtract(pair)
            for truth in pair:
                if not uses[truth]:
                    row = self._row_of(truth)
                    self._free_from[self._track(row)] = self._spans[row][1] + 1
        for truth in circuit.outputs:
            if truth not in self._rows:
                factors = (circuit.negated(truth),) if plain(truth) else ()
                self._row(truth, [Product(factors, truth != circuit.true)])
        outputs = [self._rows[truth] for truth in circuit.outputs]
        end = COLUMN_PITCH * (max(self._crossed, default=-1) + 1) + PROBE + PROBE_GAP
        for row in outputs:
            self._lanes[row] = self._lanes[row]._replace(end=end)
        return Harness(tuple(self._lanes), inputs, outputs)

    def _track(self, row: int) -> int:
        return -self._lanes[row].j // ROW_PITCH

    def _row_of(self, truth: Truth) -> int:
        """The row of the signal or, failing that, of its negation."""
        return self._rows[truth if truth in self._rows else self._circuit.negated(truth)]

    def _new_row(self, truth: Truth, track: int, first_tap: int) -> int:
        """Its places count from the first column's track."""
        i = ROW_PITCH * track
        self._lanes.append(Lane(ROW, i, -i, PACE * i))
        row = self._rows[truth] = len(self._lanes) - 1
        self._spans[row], self._free_from[track] = (first_tap, first_tap), float("inf")
        return row

    def _input(self, truth: Truth, track: int) -> int:
        row = self._new_row(truth, track, 0)
        lane = self._lanes[row]
        start = next(it for it in count(-COLUMN_PITCH - 12, -1) if lane.time_at(it) in INPUT_TIMES)
        self._lanes[row] = lane._replace(start=start, end=-COLUMN_PITCH).firing(truth)
        return row

    def _gate(self, gate: LogicGate) -> None:
        """Its row carries whichever of it and its negation is an output."""
        negated, left, right = self._circuit.negated, gate.left, gate.right
        is_negated = negated(gate.truth) in self._circuit.outputs
        if gate.is_xor:
            left = negated(left) if is_negated else left
            products = [
                Product((left, right), True),
                Product((negated(left), negated(right)), True),
            ]
        else:
            products = [Product((left, right), is_negated)]
        self._row(negated(gate.truth) if is_negated else gate.truth, products)

    def _row(self, truth: Truth, products: list[Product]) -> None:
        """A row that carries the AND of products, which all draw on the same rows."""
        sources = [self._row_of(factor) for factor in products[0].factors]
        tracks = [self._track(row) for row in sources]
        for first in count(max((self._spans[row][0] for row in sources), default=0)):
            below = count(max(tracks, default=-1) + 1)
            track = next(it for it in below if self._free_from.get(it, 0) <= first)
            span = range(min(tracks, default=track - 1), track + 1)
            columns = range(first, first + len(products))
            if all(self._crossed.get(it, set()).isdisjoint(span) for it in columns):
                break
        row = self._new_row(truth, track, columns.stop)
        for column_track, product in zip(columns, products, strict=True):
            self._crossed[column_track].update(span)
            self._join(self._column(column_track, product, span.start), row, product.is_negated)
        lane = self._lanes[row]
        self._lanes[row] = lane._replace(end=COLUMN_PITCH * columns[-1] + 3)

    def _column(self, track: int, product: Product, top: int) -> int:
        i, column = COLUMN_PITCH * track, len(self._lanes)
        lane = Lane(COLUMN, i, 0, (PACE * i + _COLUMN_LAG) % PERIOD)
        if not product.factors:
            lane = lane._replace(start=ROW_PITCH * top + JUNCTIONS[ROW, False].start).firing(-1)
        self._lanes.append(lane)
        for factor in sorted(product.factors, key=lambda it: self._track(self._row_of(it))):
            row = self._row_of(factor)
            self._join(row, column, factor not in self._rows)
            self._spans[row] = self._spans[row][0], max(self._spans[row][1], track)
        return column

    def _join(self, source: int, target: int, is_negated: bool) -> None:
        lanes = self._lanes
        junction = JUNCTIONS[lanes[source].course, is_negated]
        here, there = lanes[source].crossing(lanes[target])
        i, j = lanes[source].cell(here)
        if not lanes[target].stretches:
            lanes[target] = lanes[target]._replace(start=there + junction.start).firing(-1)
        lanes[source] = lanes[source]._replace(end=max(here + junction.end, lanes[source].end))
        for link in junction.links:
            link = link._replace(i=link.i + i, j=link.j + j, time=link.time + PACE * i).firing(-1)
            lanes[source], link = met(lanes[source], link)
            source = len(lanes)
            lanes.append(link)
        lanes[source], lanes[target] = met(lanes[source], lanes[target])

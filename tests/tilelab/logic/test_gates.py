"""Each gate, proved by its waves and then simply run on the reference engine."""

from itertools import compress, pairwise, product

import pytest

from tilelab.logic.gates import GATES, KitGate
from tilelab.logic.kit import PERIOD, Kit
from tilelab.logic.waves import Background, CircuitStage
from tilelab.reactions import Voyage
from tilelife import PatternError

MEANINGS = {
    "not": lambda a: (1 - a,),
    "and": lambda a, b: (a & b,),
    "or": lambda a, b: (a | b,),
    "copy": lambda a: (a, a),
    "turn": lambda a: (a,),
    "delay": lambda a: (a,),
    "crossover": lambda a, b: (a, b),
}
# Every input comes straight after every other, and after itself.
CHANGES = {1: "00110", 2: "00102031121322330"}


@pytest.fixture(scope="module")
def kit():
    return Kit()


@pytest.fixture(scope="module", params=GATES)
def case(kit, request):
    gate = KitGate(kit, request.param)
    return gate, MEANINGS[request.param], list(product((0, 1), repeat=len(gate.inputs)))


def run(gate, waves):
    """Feeds in one wave a period. Gives the outputs of each, and the tiles as each went in."""
    fleet, (inputs, start, outputs, end) = gate.kit.fleet, gate.stage
    tiles = fleet.sandbox.phases(dict.fromkeys(gate.tiles, 1), start % PERIOD + 1)[-1]
    heard, states = [], []
    for age in range((len(waves) - 1) * PERIOD + end - start + 1):
        if age % PERIOD == 0 and age // PERIOD < len(waves):
            states.append(tiles)
            tiles = tiles | fleet.cells(compress(inputs, waves[age // PERIOD]), start)
        if age >= end - start and (age - end + start) % PERIOD == 0:
            heard.append(tuple(fleet.cells([it], end).keys() <= tiles.keys() for it in outputs))
        assert tiles.keys() <= gate.footprint
        tiles = fleet.sandbox.step(tiles)
    return heard, states


def test_a_gate_is_proved_for_every_pattern_of_ships_and_gaps(case):
    gate, meaning, rows = case
    assert gate.table == {bits: meaning(*bits) for bits in rows}


def test_a_steady_input_gives_a_steady_output_and_the_whole_gate_repeats(case):
    gate, meaning, rows = case
    waves = (gate.stage.end - gate.stage.start) // PERIOD + 4
    for bits in rows:
        heard, states = run(gate, [bits] * waves)
        assert heard == [meaning(*bits)] * waves
        assert states[-1] == states[-2]


def test_signals_may_change_from_ship_to_ship(case):
    gate, meaning, rows = case
    waves = [rows[int(digit)] for digit in CHANGES[len(gate.inputs)]]
    assert len(set(pairwise(waves))) == len(rows) ** 2
    assert run(gate, waves)[0] == [meaning(*bits) for bits in waves]


def test_a_delay_comes_back_to_its_lane_later(kit):
    gate = KitGate(kit, "delay")
    (early,), (late,) = gate.inputs, gate.outputs
    assert (late.course, late.i) == (early.course, early.i)
    assert late.time - kit.fleet.onward(early, early.j - late.j).time == 176


@pytest.mark.parametrize(
    ("lag", "cause"),
    [(PERIOD, "two waves can meet"), (11, "more than ships"), (3, "more than ships")],
)
def test_the_proof_refuses_streams_that_do_not_pass(kit, lag, cause):
    """At a lag of one period the ships of a wave miss each other, but hit those of the next."""
    streams = [Voyage(0), Voyage(1, time=lag)]
    with pytest.raises(PatternError, match=cause):
        Background(kit.fleet, []).table(CircuitStage(streams, -40, streams, 40 + lag))


def test_the_proof_refuses_a_stream_that_has_no_eater(kit):
    with pytest.raises(PatternError, match="not back after"):
        Background(kit.fleet, kit.gun(Voyage(0)))

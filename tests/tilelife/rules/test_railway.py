"""The rule Railway, held to Margenstern's model, in which a locomotive is only a place."""

import random
from itertools import pairwise, product

import pytest

from tilelife import Board, patch
from tilelife.analysis.railway import Railway
from tilelife.engine.reference import step_states
from tilelife.errors import PatternError, RuleError
from tilelife.live.files import svg
from tilelife.live.session import Session
from tilelife.patterns import write_rle
from tilelife.patterns.examples import EXAMPLES
from tilelife.rules import parse_rule
from tilelife.rules.railway import (
    COLOURS,
    CROSSING,
    FIXED,
    FLIP_FLOP,
    HEAD,
    HEADS,
    MEMORY,
    TAIL,
    TAILS,
    TRACK,
)

RULE = parse_rule("Railway")
GROUND = patch("{7,3}", 6)
RING = GROUND.space().ring_about(0, "edge")[1]
LINES = [name for name in EXAMPLES if name.startswith("railway")]


def stepped(cells):
    """By the reference engine, on the tiles beside the railway too."""
    near = {other for tile in cells for other in (tile, *GROUND.edge[tile])}
    return step_states(cells, near, GROUND.edge.__getitem__, lambda _: RULE)


def locomotive(cells):
    (tail,), (head,) = ([t for t in cells if cells[t] in part] for part in (TAILS, HEADS))
    return tail, head


def lines_from(starts, rng):
    """Random lines of four from these neighbours of the middle tile, which keep apart."""
    while True:
        lines = [[start] for start in starts]
        for line in lines * 3:
            others = {0, *(tile for each in lines for tile in each)} - {line[-1]}
            free = [t for t in GROUND.edge[line[-1]] if others.isdisjoint([t, *GROUND.edge[t]])]
            line += rng.sample(free, min(1, len(free)))
        if all(len(line) == 4 for line in lines):
            return lines


def assert_passes(before, way_in, way_out, after):
    """It takes a tile a generation through the middle, and leaves every tile as `after` says."""
    route = [*reversed(way_in), 0, *way_out]
    cells = before | {route[0]: TAIL, route[1]: HEAD}
    for place in pairwise(route[1:]):
        cells = stepped(cells)
        assert locomotive(cells) == place
    assert cells == after | {route[-2]: TAIL, route[-1]: HEAD}


def laid(lines, blades):
    return dict.fromkeys([0, *(tile for line in lines for tile in line)], TRACK) | blades


def test_track_runs_through_every_bend():
    rng = random.Random(1)
    for turn, apart in product(range(7), range(2, 6)):
        lines = lines_from([RING[turn], RING[turn - apart]], rng)
        assert_passes(laid(lines, {}), *lines, laid(lines, {}))


@pytest.mark.parametrize("met_from", ["trunk", "open", "closed"])
@pytest.mark.parametrize("kind", [FIXED, FLIP_FLOP, MEMORY])
def test_a_switch_from_every_side(kind, met_from):
    """In each of the 42 ways that one can lie about its fork."""
    rng = random.Random(2)
    is_thrown = (kind, met_from) in ((FLIP_FLOP, "trunk"), (MEMORY, "closed"))
    for turn, apart, hand in product(range(7), (2, 3, 4), (1, -1)):
        blades = [RING[turn - apart], RING[turn - apart - 1]][::hand]
        lines = trunk, chosen, other = lines_from([RING[turn], *blades], rng)
        ways = {"trunk": (trunk, chosen), "open": (chosen, trunk), "closed": (other, trunk)}
        before = laid(lines, {chosen[0]: kind, other[0]: kind + 1})
        after = before | {chosen[0]: kind + 1, other[0]: kind} if is_thrown else before
        assert_passes(before, *ways[met_from], after)


@pytest.mark.parametrize("side", range(4))
def test_a_crossing_from_every_side(side):
    rng = random.Random(3)
    for turn, first in product(range(7), (0, 1)):
        lines = lines_from([RING[turn - step] for step in (0, 1, 3, 4)], rng)
        cells = laid(lines, {line[0]: CROSSING + (first + n) % 2 for n, line in enumerate(lines)})
        assert_passes(cells, lines[side], lines[side - 2], cells)


def test_the_rule_is_as_large_as_the_essay_and_the_manual_say():
    assert (RULE.states, len(RULE.priorities)) == (16, 44)


def test_no_tile_has_a_way_up():
    rng = random.Random(4)
    for _ in range(500):
        own, *around = rng.choices(range(RULE.states), k=8)
        turns = {RULE.next_state(own, around[n:] + around[:n]) for n in range(7)}
        assert turns == {RULE.next_state(own, around[::-1])}


class Model:
    """Knows the rails and the three kinds of switch, and nothing of the rule."""

    def __init__(self, cells):
        self.tail, self.head = locomotive(cells)
        self.laid = cells | {self.tail: TRACK, self.head: TRACK}

    def beside(self, tile):
        return [other for other in GROUND.edge[tile] if other in self.laid]

    def throw(self, fork):
        for blade in self.beside(fork):
            self.laid[blade] ^= self.laid[blade] != TRACK

    def step(self):
        laid, came = self.laid, self.laid[self.tail]
        behind = [self.tail, *self.beside(self.tail)]
        ahead = [t for t in self.beside(self.head) if t not in behind]
        if laid[self.head] != TRACK:
            ahead = [t for t in ahead if laid[t] == TRACK]
        if len(ahead) > 1:
            blades = [laid[t] for t in ahead]
            ahead = [ahead[blades.index(min(blades) if came == TRACK else came)]]
            if FLIP_FLOP in blades:
                self.throw(self.head)
        if laid[self.head] == MEMORY + 1:
            for blade in (self.head, *self.beside(self.head)):
                laid[blade] ^= laid[blade] != TRACK
        self.tail, self.head = self.head, ahead[0]


@pytest.mark.parametrize("name", LINES)
def test_a_sight_keeps_to_the_model_however_it_is_meddled_with(name):
    rng = random.Random(name)
    session = Session({"rle": write_rle(EXAMPLES[name])})
    model = Model(session.board.cells())
    forks = [s.fork for s in Railway(session.board).switches if s.kind != CROSSING]
    for _ in range(600):
        session.advance(1)
        model.step()
        assert locomotive(session.board.cells()) == (model.tail, model.head)
        if rng.random() < 0.08:
            session.reverse()
            model.tail, model.head = model.head, model.tail
        elif forks and rng.random() < 0.1:
            fork = rng.choice(forks)
            session.throw_switch(fork)
            model.throw(fork)
    assert not session.board.field.rim_reached


def counts(board, laps):
    """The number that the flip-flops spell each time that the locomotive is back at its start."""
    start = EXAMPLES["railway-counter"].board()
    home, bits = locomotive(start.cells()), Railway(start).bits()
    for _ in range(laps):
        board.step()
        while locomotive(board.cells()) != home:
            board.step()
        yield sum((board.state(b.switch.closed) == FLIP_FLOP) << n for n, b in enumerate(bits))


def test_the_counter_counts_and_comes_round():
    board = EXAMPLES["railway-counter"].board()
    assert list(counts(board, 16)) == [1, 2, 3, 4, 5, 6, 7, 0] * 2
    assert board.cells() == EXAMPLES["railway-counter"].board().cells()


@pytest.mark.parametrize("number", range(8))
def test_the_counter_goes_on_from_any_number_that_is_set(number):
    board = EXAMPLES["railway-counter"].board()
    for place, bit in enumerate(Railway(board).bits()):
        if number >> place & 1:
            board.set_cells(Railway(board).thrown(bit.switch.fork))
    assert list(counts(board, 2)) == [(number + 1) % 8, (number + 2) % 8]


@pytest.mark.parametrize("name", LINES)
def test_a_missing_or_stray_tile_in_a_switch_is_refused(name):
    board = EXAMPLES[name].board()
    for switch in Railway(board).switches:
        (stray,) = {*GROUND.edge[switch.open]} & {*GROUND.edge[switch.closed]} - {switch.fork}
        for change in ({switch.open: 0}, {switch.closed: TRACK}, {switch.fork: 0}, {stray: TRACK}):
            broken = board.copy()
            broken.set_cells(change)
            with pytest.raises(PatternError, match="at tile"):
                Railway(broken)


def test_a_head_that_would_miss_its_blades_is_refused():
    board = EXAMPLES["railway-counter"].board()
    board.set_cells({locomotive(board.cells())[1]: HEAD})
    with pytest.raises(PatternError, match="must be in state 6"):
        Railway(board)


def test_only_a_switch_of_a_railway_can_be_thrown():
    with pytest.raises(PatternError, match="no switch at tile 0"):
        Railway(EXAMPLES["railway-crossing"].board()).thrown(0)
    with pytest.raises(RuleError, match="needs the rule Railway, not WireWorld"):
        Railway(Board(GROUND, "WireWorld"))


@pytest.mark.parametrize("pose", [(), (0.1, 0.2, 0)])
def test_an_export_has_the_rules_colours(pose):
    picture = svg(EXAMPLES["railway-memory"].board(), (-1, -1, 1, 1), 99, "state", True, pose)
    assert all(COLOURS[state][1] in picture for state in (TRACK, MEMORY, MEMORY + 1, FIXED))

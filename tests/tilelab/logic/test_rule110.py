"""The row of cells against Rule 110 itself."""

from itertools import product
from random import Random

import pytest

from tilelab.logic import rule110
from tilelab.logic.kit import PERIOD
from tilelab.logic.rule110 import MAX_CELLS, STEP, Rule110Cell
from tilelife import PatternError, read_pattern


def triples(states):
    return list(zip([0, *states], states, [*states[1:], 0], strict=False))


def law(left, own, right):
    return 110 >> (4 * left + 2 * own + right) & 1


@pytest.fixture(scope="module")
def cell():
    return Rule110Cell()


def test_an_endless_row_is_proved_to_play_rule_110(cell):
    assert cell.prove() == {states: law(*states) for states in product((0, 1), repeat=3)}


@pytest.mark.parametrize("states", [[0, 0, 0, 1, 0, 1, 1, 1, 0, 0], [1, 0, 0, 1], [1]])
def test_under_hashlife_the_whole_pattern_becomes_the_next_row(cell, states):
    assert len(states) < 10 or len(set(triples(states))) == 8
    board = cell.row(states).board("hashlife")
    for _ in range(4):
        board.step(STEP)
        states = [law(*triple) for triple in triples(states)]
        assert board.cells() == cell.row(states).cells
        assert cell.read(board, len(states)) == states
    assert board.engine == "hashlife"


def test_every_place_in_the_streams_may_carry_a_row_of_its_own(cell):
    """The proof says so, since it lets any wave follow any other."""
    random, board = Random(1), cell.row([0] * 4).board()
    rows = [[random.randrange(2) for _ in range(4)] for _ in range(STEP // PERIOD)]
    for states in rows:
        board.set_cells(tile for n in range(4) if states[n] for tile in cell.probe(n))
        board.step(PERIOD)
    for states in rows:
        assert cell.read(board, 4) == [law(*triple) for triple in triples(states)]
        board.step(PERIOD)


def test_the_proof_refuses_cells_that_are_too_close(monkeypatch):
    monkeypatch.setattr(rule110, "WIDTH", rule110.WIDTH - 1)
    with pytest.raises(PatternError):
        Rule110Cell().prove()


@pytest.mark.parametrize("typed", [["00001"], list("00001"), ["[0, 0, 0, 0, 1]"]])
def test_the_command_prints_what_the_ships_say_and_saves_the_start(cli, cell, tmp_path, typed):
    ran = cli("rule110", *typed, "--steps", 3, "-o", tmp_path / "row.rle")
    rows = [line.split() for line in ran.out.splitlines()[-4:]]
    assert rows == [["0", "00001"], ["780", "00011"], ["1560", "00111"], ["2340", "01101"]]
    assert read_pattern((tmp_path / "row.rle").read_text()).cells == cell.row([0, 0, 0, 0, 1]).cells


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "is empty"), ("0120", "has `2`"), ("0" * (MAX_CELLS + 1), "the limit is 1,000")],
)
def test_a_bad_row_is_refused(cli, typed, cause):
    ran = cli("rule110", typed)
    assert ran.code == 2 and cause in ran.err

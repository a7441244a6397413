"""The console and the explorer, each with its own resolver, as in their two workers."""

import pytest

from support.workbench import BRICKS, GLIDER, SCENES, enter, news, shown
from tilelife.errors import LimitError
from tilelife.live.cells.console import Console
from tilelife.live.cells.loan import OVERTAKEN, Loan
from tilelife.live.workbench.link import pack
from tilelife.live.workbench.workbench import Workbench
from tilelife.resolver import Resolver

TABLE = """@RULE Spread
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
0,1,0,0,0,1
1,1,0,0,0,2
"""
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"  # noqa: E501
BOARDS = SCENES | {
    "endless": {"tiling": "penrose-rhomb", "level": "endless", "soup": ".4", "soup-size": "6x6"},
    "endless disc": {"tiling": "{7,3}", "level": "endless", "soup": ".4", "soup-size": "4x4"},
    "own tiling": {"own": pack(BRICKS.encode()), "soup": ".4", "soup-size": "6x6"},
    "own table": {"table": pack(TABLE.encode()), "rle": "A!"},
    "by edge": {"rule": "B2/S013V", "soup": ".4", "soup-size": "6x6"},
    "flashing": {"rule": "B026/S1", "rle": GLIDER.split()[-1]},
    "crowd": {"surface": "torus", "size": "160x160", "soup": ".4"},
}


@pytest.mark.parametrize("name", BOARDS)
def test_code_sees_the_board_and_its_changes_are_one_undo(name):
    bench, console = Workbench(BOARDS[name]), Console(Resolver())
    first = shown(bench)
    bench.advance(1)
    before, past, revision = shown(bench), len(bench.history.past), bench.history.revision
    assert bench.board.population
    for source in "board.population", "board = board.copy()", "board.set_cells(board.cells())":
        enter(bench, source, console)
        assert console.names["board"].cells() == before[2]
        assert (len(bench.history.past), bench.history.revision) == (past, revision)
    expected, tile = bench.board.copy(), min(before[2])
    expected.set_cells({tile: 0})
    expected.step(2)
    assert enter(bench, f"board.set_cells({{{tile!r}: 0}}); board.step(2)", console) == ""
    assert shown(bench) == (before[0], 3, expected.cells())
    assert news(bench) == ""
    bench.history.undo()
    assert shown(bench) == before
    bench.history.redo()
    bench.history.reset()
    assert shown(bench) == first


def test_a_vast_board_goes_both_ways():
    bench = Workbench({"rle": GUN})
    bench.advance(30 * 2**40)
    assert enter(bench, "board.population") == str(36 + 5 * 2**40)
    assert enter(bench, "board.step(30)") == ""
    assert (bench.board.generation, bench.board.population) == (30 * 2**40 + 30, 41 + 5 * 2**40)


@pytest.mark.parametrize(
    ("source", "tiling", "generation"),
    [
        ("board = tilelife.Board('cairo'); board.fill_soup(.4, size=4)", "V3.3.4.3.4", 0),
        ("board = tilelife.library_pattern('glider')", "4.4.4.4", 0),
        (f"board = tilelife.Board(tilelife.Tiling.from_json('{BRICKS}', name='b'))", "b", 0),
        ("board.set_rule('B36/S23')", "4.4.4.4", 8),
        ("board.generation = 3", "4.4.4.4", 3),
        ("board.clear()", "4.4.4.4", 0),
    ],
)
def test_another_board_starts_a_run(source, tiling, generation):
    bench, console = Workbench({"rle": GUN}), Console(Resolver())
    bench.advance(8)
    before = shown(bench)
    assert enter(bench, source, console) == ""
    assert bench.board.tiling == console.names["board"].tiling
    assert (bench.board.tiling.id, bench.history.start.generation) == (tiling, generation)
    assert bench.board.cells() == console.names["board"].cells()
    bench.history.undo()
    assert shown(bench) == before


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("board.clear(); 1 / 0", "ZeroDivisionError"),
        ("board = board.step()", "must be a board or a pattern, not None"),
        ("board = tilelife.Board({1: [2], 2: [1]})", "graph"),
    ],
)
def test_a_failed_run_changes_nothing(source, said):
    bench, console = Workbench({"rle": GLIDER}), Console(Resolver())
    before = shown(bench)
    assert said in enter(bench, source, console)
    assert (shown(bench), bench.history.past) == (before, [])
    assert enter(bench, "board.population, board.generation", console) == "(5, 0)"


def test_other_names_for_the_board_follow_the_screen():
    bench, console = Workbench({"rle": GLIDER}), Console(Resolver())
    enter(bench, "same, copy = board, board.copy()", console)
    bench.advance(4)
    assert enter(bench, "same.step(); copy.generation", console) == "0"
    assert bench.board.generation == 5
    enter(bench, "board = copy", console)
    bench.advance(2)
    assert (
        enter(bench, "same.generation, copy.generation, board.generation", console) == "(5, 0, 2)"
    )


def test_what_the_reader_did_meanwhile_is_told_and_can_be_had_back():
    bench = Workbench({"rle": GLIDER})
    enter(bench, "board.step(4)", meanwhile=lambda: bench.open(SCENES["patch"]))
    assert (bench.board.generation, bench.board.population) == (4, 5)
    assert OVERTAKEN in news(bench)
    bench.history.undo()
    assert shown(bench) == shown(Workbench(SCENES["patch"]))
    enter(bench, "board.population", meanwhile=bench.clear)
    assert bench.board.population == 0


def test_a_rim_that_was_reached_is_remembered():
    bench = Workbench(SCENES["patch"] | {"rule": "B/S"})
    bench.advance(2)
    assert enter(bench, "board.step(); board.population, board.rim_reached") == "(0, True)"
    assert bench.board.rim_reached


def test_a_board_too_large_to_carry_is_refused(monkeypatch):
    monkeypatch.setattr("tilelife.live.cells.loan.MAX_CELLS", 10)
    bench = Workbench({"surface": "torus", "size": "16x16", "soup": ".4"})
    assert "can carry 10" in enter(bench, "board.step()")
    bench.advance(1)
    with pytest.raises(LimitError, match="can carry 10"):
        Loan(bench.history)

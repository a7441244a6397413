"""What is said of a board is true of it, and work that goes is said to have gone."""

from itertools import product
from random import Random

import pytest

from support.workbench import BRICKS, GLIDER, R_PENTOMINO, news, shown, through_link
from tilelife.errors import TileLifeError
from tilelife.live import tables
from tilelife.live.workbench import likeness
from tilelife.live.workbench.workbench import Workbench

HATS = {"tiling": "hat", "level": "endless", "soup": "0.6", "soup-size": "8x8"}
STILL_TABLE = b"@RULE Life\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"


def test_a_window_left_by_another_board_is_no_error():
    bench = Workbench({"surface": "torus", "size": "20x20", "soup": "0.5"})
    window = {"i": 0, "j": 0, "width": 2**19, "height": 2**19, "shrink": 2**19}
    answer = bench.show(0, window, "state")
    assert "too large" in answer["unseen"]
    assert answer["frame"]["population"] == bench.board.population


def test_the_revision_stays_while_the_board_runs_on_and_no_longer():
    bench = Workbench({"rle": R_PENTOMINO})
    stamp = bench.status()["revision"]
    bench.advance(10)
    bench.editor.select_all()
    assert bench.status()["revision"] == stamp
    for change in (bench.history.back, lambda: bench.editor.toggle((9, 9, 0)), bench.history.undo):
        change()
        assert stamp < (stamp := bench.status()["revision"])


@pytest.mark.parametrize("file", ["hat.json", "penrose.json", "Spectre.json", "square.json"])
def test_a_tiling_of_ones_own_survives_a_reload_whatever_its_file_is_called(file):
    bench = Workbench({})
    bench.adopt(BRICKS, file)
    bench.editor.toggle((1, 2, 0))
    assert shown(through_link(bench)) == shown(bench)


@pytest.mark.parametrize("reloaded", [False, True])
def test_reset_says_that_a_drawing_has_gone(reloaded):
    bench = Workbench({"soup": "0.4", "soup-size": "8x8"})
    bench.advance(1)
    bench.editor.toggle((30, 30, 0))
    bench.advance(1)
    bench = through_link(bench) if reloaded else bench
    bench.history.reset()
    assert "What you drew" in news(bench)
    bench.advance(1)
    bench.change({"rule": "B36/S23"})
    bench.history.reset()
    assert news(bench) == ""


def test_a_library_pattern_says_that_it_replaces_work_but_not_another_or_a_soup():
    bench = Workbench({"soup": "0.4", "soup-size": "8x8"})
    for _ in range(2):
        bench.open({"rle": GLIDER}, ["Glider"])
        assert news(bench) == ""
    bench.editor.toggle((30, 30, 0))
    bench.open({"rle": GLIDER}, ["Glider"])
    assert "replaced your pattern" in news(bench)


def test_a_paste_on_hats_says_why_it_is_not_where_it_was_aimed():
    bench = Workbench(HATS)
    bench.editor.select_all()
    population = bench.board.population
    bench.paste(bench.editor.cut())
    bench.editor.place((20, 0))
    assert "tiles from where you aimed" in news(bench)
    assert bench.board.population == population


@pytest.mark.parametrize("tiling", ["hat", "{7,3}"])
def test_what_is_too_large_to_move_can_be_pasted_back(tiling, monkeypatch):
    monkeypatch.setattr(likeness, "MAX_MOVED", 5)
    bench = Workbench(HATS | {"tiling": tiling})
    before = shown(bench)
    bench.editor.select_all()
    bench.paste(bench.editor.cut())
    bench.editor.place((200, 0))
    assert "back where it came from" in news(bench)
    assert shown(bench) == before


@pytest.mark.parametrize(("width", "height"), [*product([8, 5], [3, 4])])
def test_turns_and_flips_that_cancel_give_the_same_cells(width, height):
    bench = Workbench({"soup": "0.6", "soup-size": f"{width}x{height}"})
    before = shown(bench)
    bench.editor.select_all()
    for move in ("clockwise", "left-right", "anticlockwise", "up-down"):
        outline = sorted(bench.status()["selection"])
        bench.editor.move(move)
        if "wise" not in move:
            assert sorted(bench.status()["selection"]) == outline
    assert shown(bench) == before


@pytest.mark.parametrize("tiling", ["square", "6.6.6", "cairo", "3.3.3.4.4", "k2-005"])
def test_a_selection_has_one_place_for_each_way_of_lying(tiling):
    bench, random = Workbench({"tiling": tiling, "soup": "0.5", "soup-size": "5x3"}), Random(1)
    bench.editor.select_all()
    places = {}
    for _ in range(60):
        a, b, _, d = (complex(*corner) for corner in bench.status()["selection"])
        way = tuple(round(part, 4) for side in (b - a, d - a) for part in (side.real, side.imag))
        assert places.setdefault(way, bench.board.cells()) == bench.board.cells()
        bench.editor.move(random.choice(["clockwise", "anticlockwise", "left-right", "up-down"]))


def test_a_table_called_life_does_not_take_the_name_on_other_tilings():
    bench = Workbench({"tiling": "cairo", "rule": "B346/S23"})
    tables.opened(STILL_TABLE, "Life.rule", bench.board.resolver)
    bench.change({"rule": "Life"})
    assert (bench.board.tiling.id, str(bench.board.rule)) == ("V3.3.4.3.4", "B3/S23")
    bench.change({"rule": "Life.rule"})
    assert bench.board.rule.table
    assert "tiling is now" in news(bench)


@pytest.mark.parametrize("way", ["typed", "pasted", "opened"])
def test_a_missing_table_asks_for_its_file(way):
    bench, text = Workbench({}), "x = 1, y = 1, rule = Langtons-Loops\nA!"
    ways = {
        "typed": lambda: bench.change({"rule": "Langtons-Loops"}),
        "pasted": lambda: bench.paste(text),
        "opened": lambda: bench.open({"rle": text}),
    }
    with pytest.raises(TileLifeError, match=r"Langtons-Loops\.rule .* drop it on the board"):
        ways[way]()


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S/C3", "B2/S34H"])
def test_a_history_rule_gives_its_marked_live_tiles_to_a_plain_one(rule):
    bench = Workbench({"rule": "LifeHistory", "rle": "A2.B2.C2.D2.E2.F!"})
    bench.change({"rule": rule})
    assert list(bench.board.cells().values()) == [1, 1, 1]
    assert "clears 3 marks" in news(bench)
    bench.advance(1)
    bench.history.reset()
    assert through_link(bench).board.population == 3

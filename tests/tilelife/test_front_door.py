"""Everyday work needs only `import tilelife`."""

import pickle
import subprocess
import sys

import pytest

import tilelife


def test_every_name_is_listed_and_can_go_to_a_worker():
    assert set(tilelife.__all__) <= set(dir(tilelife))
    for name in tilelife.__all__:
        assert pickle.loads(pickle.dumps(getattr(tilelife, name))) == getattr(tilelife, name)


def test_importing_it_loads_no_analysis_and_no_patterns():
    program = "import sys, tilelife; dir(tilelife); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"tilelife.analysis", "tilelife.patterns", "tilelab", "numpy"} & set(loaded)


def test_the_r_pentomino_leaves_its_published_ash_and_the_board_stays():
    board = tilelife.library_pattern("r-pentomino").board()
    before = board.cells()
    found = tilelife.census(board)
    ash = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
    assert {each.nickname: each.count for each in found.objects} == ash
    assert (found.settled, found.left_over, found.rim_reached) == (True, 0, False)
    assert "25 objects of 7 sorts. 8 × block, 6 × glider" in repr(found)
    assert pickle.loads(pickle.dumps(found)) == found
    assert not tilelife.census(board, limit=100).settled
    assert tilelife.identify(board, limit=50).kind == "unknown"
    assert (board.generation, board.cells()) == (0, before)


@pytest.mark.parametrize("name", ["lwss", "cairo-glider", "rhomb-oscillator-5"])
def test_a_counted_object_opens_by_its_name(name):
    board = tilelife.library_pattern(name).board()
    ((counted, number),) = tilelife.census(board).counts.items()
    again = tilelife.identify(tilelife.library_pattern(counted).board())
    assert (number, again.period) == (1, tilelife.identify(board).period)


@pytest.mark.parametrize("study", [tilelife.identify, tilelife.census])
def test_a_pattern_is_not_taken_for_a_board(study):
    with pytest.raises(tilelife.TileLifeError, match=r"such as pattern\.board\(\)"):
        study(tilelife.library_pattern("glider"))

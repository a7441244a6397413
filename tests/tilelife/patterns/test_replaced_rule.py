"""A file that is given another rule keeps its board and its live cells."""

import pytest

import tilelife
from tilelife import Board, PatternError, RuleError, read_pattern, write_rle
from tilelife.patterns.macrocell_writing import write_macrocell


def glider(own, given=None):
    return read_pattern(f"x = 3, y = 3, rule = {own}\n.A$2.A$3A!", rule=given)


@pytest.mark.parametrize("grid", [":T8,8", ":K8*,6", ":T0,8", " : t8"])
@pytest.mark.parametrize(
    "own", ["B36/S23History", "LifeSuper", "B3/S23Investigator", "Codd", "W110", "B2", "B3/S23"]
)
def test_the_grid_is_kept(own, grid):
    assert glider(own + grid, "B36/S23") == glider(f"B36/S23{grid}")
    assert glider(own + grid, "B36/S23").size


@pytest.mark.parametrize(
    ("own", "given"), [("B2/S34HSuper:T8,6", "B2/S35"), ("Unheard-of:T8,6", "B2/S35H")]
)
def test_hexagons_are_kept(own, given):
    assert glider(own, given) == glider("B2/S35H:T8,6")


def test_an_mcell_game_that_we_lack_keeps_its_torus():
    text = "#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#BOARD 20x10\n#WRAP 1\n#L 3A"
    assert read_pattern(text, rule="Life").size == (20, 10)


@pytest.mark.parametrize("own", ["B3/S23:P8,8", "Codd:S8", "LifeHistory:T8+1,8"])
def test_a_grid_that_we_lack_is_refused_unless_replaced(own):
    with pytest.raises(RuleError, match="end the new rule in :T0,0"):
        glider(own, "Life")
    assert glider(own, "Life:T0,0") == glider("Life")
    assert glider(own, "Life:T9,9") == glider("Life:T9,9")


def test_a_torus_may_be_left_out():
    assert glider("B3/S23:T8,8", "Life:T0,0") == glider("Life")


@pytest.mark.parametrize(
    ("ground", "write"),
    [
        (lambda: ("square", "torus", 8), write_rle),
        (lambda: ("kagome",), write_rle),
        (lambda: ("kagome",), write_macrocell),
        (lambda: (tilelife.patch("hat", 2),), write_rle),
    ],
)
def test_history_loses_only_its_markings(ground, write):
    ground, *gluing = ground()
    board = Board(ground, "B36/S23History", *gluing)
    board.fill_soup(0.5, seed=1, size=6)
    board.set_cells({tile: 1 + n % 5 for n, tile in enumerate(board.cells())})
    plain = read_pattern(write(board), rule="B36/S23").board()
    assert plain.cells() == {tile: 1 for tile, state in board.cells().items() if state % 2}
    assert plain.size == board.size
    assert read_pattern(write(board), rule="LifeHistory").board().cells() == board.cells()


def test_super_keeps_what_the_new_rule_has():
    def states(cells, rule, own="LifeSuper"):
        return list(read_pattern(f"x=0,y=0,rule={own}\n{cells}!", rule=rule).cells.values())

    assert states("ABCGHpA", "Life") == [1, 1, 1, 1]
    assert states("BO", "Life") == [1]
    assert states("ABCFGH", "LifeHistory") == [1, 2, 3, 6, 1]
    with pytest.raises(PatternError, match="walls"):
        states("AF", "Life")
    with pytest.raises(PatternError, match="state 3"):
        states("AC", "Life", own="LifeInvestigator")

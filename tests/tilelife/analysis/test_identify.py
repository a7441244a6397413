import pytest

from tilelife import Board, patch, read_pattern
from tilelife.analysis.identify import Identifier, identify
from tilelife.patterns import library_pattern


def board_of(name, *surface, **options):
    pattern = library_pattern(name)
    board = Board(pattern.tiling, pattern.rule, *surface, **options)
    board.set_cells(pattern.cells)
    return board


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("block", "A still life."),
        ("pulsar", "An oscillator of period 3."),
        ("glider", "A spaceship of period 4, with shift (1, -1) and speed c/4 diagonal."),
        ("lwss", "A spaceship of period 4, with shift (2, 0) and speed c/2 orthogonal."),
        ("diehard", "Dies out at generation 130."),
    ],
)
def test_well_known_patterns(name, description):
    assert identify(board_of(name)).description == description


def test_speed_is_a_distance_in_the_world():
    assert identify(board_of("glider")).speed == pytest.approx(2**0.5 / 4)


def test_the_start_of_the_cycle_is_exact():
    identity = identify(read_pattern("#CXRLE Pos=0,0 Gen=100\n3o$bo!").board())
    assert identity.description == "Becomes an oscillator of period 2 at generation 109."


def test_an_empty_board():
    assert identify(Board("square")).description == "The board is empty."


def test_on_a_torus_the_orbit_closes_when_the_glider_is_home():
    identity = identify(board_of("glider", "torus", (8, 6)))
    assert identity.period == 4 * 24
    assert identity.description.endswith("The orbit closes at generation 96.")


@pytest.mark.parametrize(("surface", "period"), [("cylinder", 4 * 7), ("mobius", 8 * 7)])
def test_a_ship_that_goes_round_a_band_comes_home(surface, period):
    board = board_of("lwss", surface, (14, 8))
    identity = identify(board)
    assert (identity.kind, identity.period) == ("oscillator", period)


def test_a_ship_that_winds_along_a_cylinder_is_a_ship():
    identity = identify(board_of("glider", "cylinder", (9, 9)))
    assert (identity.kind, identity.period, identity.shift) == ("spaceship", 36, (0, -9))


def test_on_a_patch_the_orbit_is_the_first_repeat():
    board = Board(patch("penrose-rhomb", 4), "B3/S23")
    board.fill_soup(0.4, 2)
    identity, seen = identify(board), []
    while board.cells() not in seen:
        seen.append(board.cells())
        board.step()
    start = seen.index(board.cells())
    assert (identity.start, identity.period) == (start, len(seen) - start)


@pytest.mark.parametrize(
    ("name", "limit", "trend"),
    [
        ("r-pentomino", 2300, " Since generation 1,103 the population has stayed at 116."),
        ("r-pentomino", 300, ""),
    ],
)
def test_without_a_repeat_it_reports_the_populations_trend(name, limit, trend):
    identity = identify(board_of(name), limit)
    assert identity.kind == "unknown"
    assert identity.description == f"No repeat found in {limit:,} generations.{trend}"


def test_it_works_in_slices_on_a_copy():
    board = board_of("pentadecathlon")
    before, identifier = board.cells(), Identifier(board)
    assert identifier.advance(0) is None
    assert (board.cells(), board.generation, identifier.searched) == (before, 0, 1)
    board.clear()
    assert identifier.advance(60).period == 15

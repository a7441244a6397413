import pytest

from tilelife import Board, census, patch, read_pattern
from tilelife.analysis.identify import Identifier, identify
from tilelife.analysis.rhythm import cross_rhythm
from tilelife.analysis.work import finished
from tilelife.patterns import library_pattern

PAIR = """\
#CXRLE Pos=-16,-2
x = 35, y = 19, rule = B3/S278L
19b3o$2b2ob2o11bo3bo$18b2ob2o$b4obo$b5o9bobo$3bo9bo6bo$13bo5bob3o$14bo
4bobo4$28b3o$30bobo2$19bo10bo$16b2o12bo$16bo4bo6b3o2b2o$19bo7bo5b2o$
28b2o2bo!
"""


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


def test_an_object_is_named_as_the_census_names_it_even_across_a_seam():
    glider = identify(board_of("glider"))
    assert glider.details == [("Name", "glider (xq4_153)"), ("Rules", "B3/S23 to B3678/S0235678")]
    assert identify(board_of("beacon", "torus", (9, 9))).nickname == "beacon"
    ring = Board("square", "B3/S23", "torus", (6, 6))
    ring.set_cells([(i, 0, 0) for i in range(6)] + [(i, 2, 0) for i in range(6)])
    assert identify(ring).name is None


@pytest.mark.parametrize("name", ["pulsar", "brians-brain-ship", "cairo-glider", "gosper-gun"])
def test_it_runs_the_same_at_both_ends_of_its_range_and_its_name_opens_it(name):
    own, found = board_of(name), identify(board_of(name), 400)
    assert identify(library_pattern(found.full_name).board(), 400).name == found.name
    assert list(census(own).counts) == [found.full_name]
    ends = [Board(own.tiling, rule) for rule in (found.least_rule, found.greatest_rule)]
    for board in ends:
        board.set_cells(own.cells())
    for board in (own, *ends):
        board.step(500)
    assert ends[0].rule != ends[1].rule
    assert own.cells() == ends[0].cells() == ends[1].cells()


def test_the_small_gun_fires_a_ship_every_13_generations_whatever_blinks_nearby():
    board = library_pattern("gun-p26-14-a270f7ba").board()
    found = identify(board, 400)
    assert found.description == "A gun of period 13. It gains 9 tiles every 26 generations."
    assert (found.period, found.source_period, found.gain) == (26, 13, 9)
    ships = [(it.period, it.shift, it.heading, it.count) for it in found.ships]
    assert ships == [(4, (-1, 0), "west", 1)]

    board = board_of("gosper-gun")
    board.set_cells(library_pattern("figure-eight").moved(0, 40).cells)
    found = identify(board, 1200)
    assert (found.period, found.source_period) == (120, 30)


def test_a_puffer_whose_trail_swells_in_step_has_no_one_gain():
    """It is two of Bays's ships, side by side."""
    board = read_pattern(PAIR).board()
    found = identify(board, 1500)
    assert (found.kind, found.period) == ("puffer", 80)
    board.step(2000)
    counts = [board.step() or board.population for _ in range(160)]
    gains = [later - now for now, later in zip(counts, counts[80:], strict=False)]
    assert f"It gains {min(gains)} to {max(gains)} tiles each period." in found.description


def test_a_rhythm_too_long_to_come_round_is_heard_from_its_two_beats():
    counts = [n // 160 * 8 + n % 160 + n % 9 for n in range(3000)]
    assert finished(cross_rhythm(counts, however_long=True)) == (1440, (72,) * 1440, 0, (160, 9))

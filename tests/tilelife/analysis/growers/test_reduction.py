import pytest

from support.growers import check_grower
from tilelife import Board, read_pattern, tiling
from tilelife.analysis.found import searchable_rule
from tilelife.analysis.growers.reduction import growers_in
from tilelife.analysis.identify import identify
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.editing import translated
from tilelife.patterns import library_pattern

LIFE = PlaneSandbox(tiling("square"), searchable_rule("B3/S23"))
GUN = library_pattern("gosper-gun").cells
SPACE_RAKE = (
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$"
    "8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)
BLINKER_PUFFER = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"


def cells_of(rle):
    return read_pattern(rle).cells


def library_cells(name, i, j):
    return translated(library_pattern(name).cells, (i, j))


def facts(growers):
    return sorted((grower.kind, grower.form.period, grower.gain) for grower in growers)


def test_a_gun_is_cut_out_of_ash_and_its_own_gliders():
    cells = GUN | library_cells("pulsar", -30, 30) | library_cells("lwss", 20, 60)
    for _ in range(77):
        cells = LIFE.step(cells)
    [gun] = growers_in(LIFE, cells)
    assert facts([gun]) == [("gun", 30, 5)]
    assert len(gun.form.cells) <= 36
    check_grower(gun.to_json())


def test_each_of_several_sources_is_found():
    growers = growers_in(
        LIFE, translated(GUN, (0, -80)) | translated(cells_of(BLINKER_PUFFER), (-30, 40))
    )
    assert facts(growers) == [("gun", 30, 5), ("puffer", 8, 3)]


@pytest.mark.parametrize(
    ("rle", "kind", "period", "gain"),
    [(SPACE_RAKE, "rake", 20, 5), (BLINKER_PUFFER, "puffer", 8, 3)],
)
def test_known_moving_sources(rle, kind, period, gain):
    [grower] = growers_in(LIFE, cells_of(rle))
    assert facts([grower]) == [(kind, period, gain)]
    assert grower.speed == 0.5
    check_grower(grower.to_json())
    identity = identify(read_pattern(rle).board(), 400)
    assert (identity.kind, identity.period, identity.gain) == (kind, period, gain)
    assert "speed c/2 orthogonal" in identity.description


@pytest.mark.parametrize("name", ["glider", "pulsar", "diehard", "r-pentomino"])
def test_what_stops_growing_is_no_grower(name):
    assert growers_in(LIFE, library_pattern(name).cells, 400) == []


def test_an_explosion_and_a_replicator_are_no_growers():
    seeds = PlaneSandbox(tiling("square"), searchable_rule("B2/S"))
    assert growers_in(seeds, library_pattern("r-pentomino").cells, 200) == []
    high_life = PlaneSandbox(tiling("square"), searchable_rule("B36/S23"))
    assert growers_in(high_life, library_pattern("highlife-replicator").cells, 400) == []


def test_identify_names_a_gun_but_not_on_a_cylinder():
    board = library_pattern("gosper-gun").board()
    assert identify(board, 400).description == "A gun of period 30. It gains 5 tiles each period."
    board = Board("square", "B3/S23", "cylinder", (400, 400))
    board.set_cells(GUN)
    assert identify(board, 400).description.endswith("grown by 5 every 30 generations.")

"""The explorer's session on endless tilings: frames, links, and moving by likeness."""

import math
from array import array
from itertools import combinations

import pytest

from support.workbench import news, shown, through_link
from tilelife import TileLifeError
from tilelife.live import patches
from tilelife.live.curves import mean_field_of
from tilelife.live.neighbourhood import inspect
from tilelife.live.workbench.workbench import Workbench
from tilelife.spaces.patches.hyperbolic import moved

PLAIN = {"i": 0, "j": 0, "width": 0, "height": 0, "shrink": 1}


def sight(name):
    return Workbench(next(it["fields"] for it in patches.examples() if name in it["caption"][0]))


def records(data):
    numbers = array("d", data)
    return [
        (int(numbers[k]), complex(*numbers[k + 1 : k + 3]), complex(*numbers[k + 3 : k + 5]))
        for k in range(0, len(numbers), 5)
    ]


def distances(board):
    """Between every two live tiles, which no isometry changes."""
    if (disc := board.space.endless) and disc.hyperbolic:
        cells = board.cells()
        apart = (abs(a) for tile in cells for a, _ in disc.motions(cells, tile).values())
        return sorted(apart)
    centres = map(board.tiling.centre, board.cells())
    return sorted(math.dist(a, b) for a, b in combinations(centres, 2))


def test_a_patch_chosen_by_name_is_endless_but_an_old_link_is_not():
    bench = Workbench({"tiling": "hat"})
    assert bench.history.setup.fields["level"] == "4"
    for name, level in [("spectre", "endless"), ("{5,4}", "endless"), ("penrose-ribbons", "8")]:
        bench.change({"tiling": name})
        assert bench.history.setup.fields["level"] == level
    stirring = Workbench({"rule": "B03/S23/C3", "surface": "torus", "size": "4x4"})
    stirring.change({"tiling": "hat"})
    assert stirring.history.setup.fields["level"] == "4"


@pytest.mark.parametrize("name", ["hats", "heptagons"])
def test_a_run_goes_to_a_patch_and_back_and_through_a_link(name):
    bench = sight(name)
    bench.advance(4)
    before = shown(bench)
    bench.change({"level": "4" if name == "hats" else "8"})
    assert bench.board.space.patch
    bench.change({"level": "endless"})
    assert shown(bench) == before
    assert "no room" not in news(bench)
    bench.advance(300)
    bench.editor.toggle(next(iter(bench.board.cells())))
    assert shown(through_link(bench)) == shown(bench)


@pytest.mark.parametrize("name", ["robinson", "hat", "spectre"])
def test_a_frame_lays_chunks_and_live_tiles_where_the_tiles_are(name):
    bench = Workbench({"tiling": name, "level": "endless"})
    board, window = bench.board, PLAIN | {"i": 99_990, "j": -50_010, "width": 20, "height": 20}
    board.set_cells([tile := board.tile_at(1e5, -5e4), board.tile_at(0, 0)])
    geometry = bench.show(-1, None, "state")["geometry"]
    frame = bench.frame(window, "state")

    def corners(shape, a, b):
        return [a * complex(*corner) + b for corner in geometry["outlines"][shape]]

    def polygon(tile):
        return pytest.approx([complex(*corner) for corner in board.polygon(tile)], abs=1e-6)

    assert [corners(*each) for each in records(frame["visible"]["live"])] == [polygon(tile)]
    drawn = {
        board.tile_at((centre := a * d + b).real, centre.imag): corners(shape, a * c, centre)
        for chunk, a, b in records(frame["visible"]["ground"])
        for shape, c, d in records(geometry["chunks"][chunk])
    }
    assert drawn.keys() >= set(board.tiling.tiles_in((99_990, -50_010, 100_010, -49_990)))
    assert all(laid == polygon(tile) for tile, laid in drawn.items())


def test_a_chased_glider_looks_the_same_hundreds_of_tiles_from_home():
    bench, anchor, looks = sight("heptagons"), "", []
    for _ in range(2):
        frame = bench.frame(PLAIN | {"anchor": anchor, "chase": True}, "state")
        anchor, live = frame["visible"]["anchor"], records(frame["visible"]["live"])
        centres = [moved(0, (a, b)) for _, a, b in live]
        looks.append(sorted(abs(moved(y, (1, -x))) for x, y in combinations(centres, 2)))
        bench.advance(1000)
    assert len(anchor) > 300
    assert len(looks[1]) == 28
    assert looks[1] == pytest.approx(looks[0], abs=1e-9)


def test_a_drawn_tile_far_out_is_painted_and_inspected():
    bench = sight("heptagons")
    bench.advance(400)
    anchor = bench.frame(PLAIN | {"anchor": "h/of another tiling"}, "state")["visible"]["anchor"]
    bench.clear()
    bench.editor.stroke([f"{anchor}/h0", f"{anchor}/h3"], 1, True)
    assert bench.board.cells().keys() < set(bench.board.neighbours_of(anchor))
    seen = inspect(bench.board, f"{anchor}/h")
    assert (seen["count"], seen["next"]) == (2, 1)
    assert {each["tile"] for each in seen["neighbours"]} == {f"{anchor}/h{k}" for k in range(7)}


def test_a_drawn_name_may_be_a_step_off():
    bench = Workbench({"tiling": "hat", "level": "endless"})
    x, y = tile = bench.board.tile_at(5, 5)
    bench.editor.toggle((x + 1, y))
    assert bench.board.cells() == {tile: 1}
    assert inspect(bench.board, (x, y - 1))["state"] == 1


def test_the_curves_of_an_endless_tiling_are_those_of_its_patch():
    whole, piece = (Workbench({"tiling": "hat", "level": at}).board for at in ("endless", "4"))
    assert mean_field_of(whole).density(0.3) == mean_field_of(piece).density(0.3)


def test_ages_count_from_birth():
    bench = Workbench({"tiling": "hat", "level": "endless", "rule": "B1/S01234567"})
    bench.editor.toggle(bench.board.tile_at(0, 0))
    bench.advance(1)
    ages = bench.frame(PLAIN | {"i": -20, "j": -20, "width": 40, "height": 40}, "age")["states"]
    assert sorted(ages) == [1] * (bench.board.population - 1) + [32]


@pytest.mark.parametrize("move", ["clockwise", "anticlockwise", "left-right", "up-down"])
@pytest.mark.parametrize(("name", "period"), [("period 5", 5), ("heptagons", None)])
def test_a_turned_or_reflected_pattern_is_congruent_and_still_works(name, period, move):
    bench = sight(name)
    bench.advance(200)
    board = bench.board
    before, apart = board.cells(), distances(board)
    bench.editor.select_all()
    bench.editor.move(move)
    assert board.cells() != before
    assert distances(board) == pytest.approx(apart)
    bench.advance(period or 4)
    assert distances(board) == pytest.approx(apart)


def test_a_glider_is_pasted_far_off_where_it_fits():
    bench = sight("hats")
    apart = distances(bench.board)
    bench.editor.select_all()
    bench.editor.hold(bench.editor.cut())
    pivot, shift = bench.editor.held.frame.pivot, bench.editor.aim((5000, 700))
    bench.editor.place((5000, 700))
    assert distances(bench.board) == pytest.approx(apart)
    for centre in map(bench.board.tiling.centre, bench.board.cells()):
        assert math.dist(centre, (5000, 700)) < 60
        assert math.dist(centre, (pivot[0] + shift[0], pivot[1] + shift[1])) < 6


def test_a_glider_is_pasted_on_any_heptagon():
    bench = sight("heptagons")
    apart, far = distances(bench.board), "h" + "1" * 300
    bench.editor.select_all()
    bench.editor.hold(bench.editor.cut())
    bench.editor.aim((0, 0), f"{far}/h2")
    visible = bench.show(0, PLAIN | {"anchor": far}, "state")["frame"]["visible"]
    bench.editor.place((0, 0), f"{far}/h2")
    assert distances(bench.board) == pytest.approx(apart)
    placed = records(bench.frame(PLAIN | {"anchor": far}, "state")["visible"]["live"])
    assert set(placed) == set(records(visible["held"]))
    assert len(placed) == 8


def test_spectres_have_no_mirror_image():
    bench = sight("spectres")
    before = shown(bench)
    bench.editor.select_all()
    with pytest.raises(TileLifeError, match="cannot be reflected here"):
        bench.editor.move("left-right")
    assert shown(bench) == before

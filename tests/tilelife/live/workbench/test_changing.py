import pytest

from support.workbench import GLIDER, SCENES, shown
from tilelife.errors import TileLifeError
from tilelife.live.workbench.workbench import Workbench


def test_the_drawing_survives_every_surface_and_reset_still_finds_its_start():
    bench = Workbench({"rle": GLIDER})
    bench.editor.toggle([6, 0, 0])
    bench.advance(4)
    for surface in ("torus", "klein", "mobius", "cylinder", "plane"):
        bench.change({"surface": surface})
        assert (bench.board.surface, bench.board.population) == (surface, 5)
    assert bench.board.generation == 4
    bench.history.reset()
    assert bench.board.population == 6


def test_a_soup_is_poured_again_on_another_tiling_and_a_drawing_is_traced():
    bench = Workbench({"surface": "torus", "size": "8x8", "soup": "0.3", "seed": "7"})
    bench.change({"tiling": "cairo"})
    assert shown(bench) == shown(
        Workbench(bench.history.setup.fields | {"soup": "0.3", "seed": "7"})
    )

    bench = Workbench({"rle": "20o!"})
    bench.change({"tiling": "6.6.6"})
    xs, ys = zip(*map(bench.board.tiling.centre, bench.board.cells()), strict=True)
    assert 15 <= len(xs) <= 20
    assert max(xs) - min(xs) > 8 * (max(ys) - min(ys))


@pytest.mark.parametrize(
    ("fields", "changes", "expected"),
    [
        (SCENES["klein"], {"tiling": "3.3.3.3.6"}, {"surface": "torus"}),
        (SCENES["klein"], {"tiling": "hat", "level": "2"}, {"surface": None, "level": "2"}),
        (SCENES["patch"], {"tiling": "square"}, {"level": None}),
        (SCENES["patch"], {"level": "3"}, {"tiling": "penrose-rhomb", "level": "3"}),
        ({}, {"rule": "B2/S34H"}, {"tiling": "6.6.6", "rule": "B2/S34"}),
        ({}, {"rule": "B2/S13V"}, {"neighbours": "edge"}),
        ({}, {"rule": "B3/S23:T30,20"}, {"surface": "torus", "size": "30x20"}),
        ({"tiling": "kagome"}, {"rule": "3:B2/S1;6:B3/S2"}, {"reading": "per-shape"}),
        (
            {"tiling": "kagome", "rule": "3:B2/S1;6:B3/S2"},
            {"reading": "absolute"},
            {"rule": "B2/S1"},
        ),
        (
            {"tiling": "kagome", "rule": "3:B2/S1;6:B3/S2"},
            {"tiling": "3.4.6.4"},
            {"rule": "3:B2/S1;4:B2/S1;6:B3/S2"},
        ),
        (
            {"tiling": "penrose-rhomb", "level": "3", "rule": "Goucher"},
            {"tiling": "square"},
            {"rule": "Goucher"},
        ),
    ],
)
def test_what_was_not_asked_for_gives_way(fields, changes, expected):
    bench = Workbench(fields)
    bench.change(changes)
    assert {key: bench.history.setup.fields.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "changes",
    [
        {"rule": "B2-q/S12"},
        {"rule": "B0/S/C3"},
        {"tiling": "nowhere"},
        {"surface": "torus", "size": "0"},
    ],
)
def test_a_refused_change_leaves_everything(changes):
    bench = Workbench({"rle": GLIDER})
    before = shown(bench)
    with pytest.raises(TileLifeError):
        bench.change(changes)
    assert (shown(bench), bench.history.past) == (before, [])

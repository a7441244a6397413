"""Advancing the selection, and the envelope."""

import pytest

from support.workbench import GLIDER, SCENES, news, shown
from tilelife.errors import TileLifeError
from tilelife.live.workbench.envelope import LIVED
from tilelife.live.workbench.recording import Recording
from tilelife.live.workbench.workbench import Workbench

BOARDS = SCENES | {
    "hats": {
        "tiling": "hat",
        "level": "endless",
        "rule": "B2/S23",
        "soup": ".4",
        "soup-size": "4x4",
    },
    "heptagons": SCENES["disc"] | {"level": "endless", "soup-size": "3x3"},
}
WINDOW = {"i": -20, "j": -20, "width": 40, "height": 40, "shrink": 1, "anchor": "h"}


def enveloped(bench, window=WINDOW):
    while (answer := bench.show(0, window, "envelope"))["status"]["tracing"]:
        assert "catching up" in answer["status"]["remarks"][0]
    return answer["frame"]["states"]


@pytest.mark.parametrize("scene", BOARDS)
def test_advancing_all_of_a_pattern_is_stepping_it_but_for_the_generation(scene):
    bench, stepped = Workbench(BOARDS[scene]), Workbench(BOARDS[scene]).board
    bench.editor.select_all()
    for _ in range(3):
        bench.editor.advance()
        stepped.step()
        assert (bench.board.generation, bench.board.cells()) == (0, stepped.cells())


def test_an_advanced_glider_leaves_its_selection_whole_and_the_rest_waits():
    bench, alone = Workbench({"rle": GLIDER}), Workbench({"rle": GLIDER}).board
    bench.editor.select_all()
    blinker = {(i, 20, 0): 1 for i in range(3)}
    for tile in blinker:
        bench.editor.toggle(tile)
    for _ in range(21):
        bench.editor.advance()
    alone.step(21)
    assert bench.board.cells() == alone.cells() | blinker
    bench.editor.toggle((30, 30, 0))
    bench.editor.delete()
    assert bench.board.cells() == blinker | {(30, 30, 0): 1}


@pytest.mark.parametrize("fields", [{}, {"surface": "torus", "size": "8x8"}])
def test_no_part_of_a_board_runs_alone_under_b0(fields):
    bench = Workbench({"rule": "B03/S23", "rle": "3o!"} | fields)
    before = shown(bench)
    bench.editor.select_all()
    with pytest.raises(TileLifeError, match="empty tiles come to life"):
        bench.editor.advance()
    assert shown(bench) == before


@pytest.mark.parametrize(
    "fields",
    [
        *SCENES.values(),
        {"rule": "B03/S23", "rle": "3o$o!"},
        {"rule": "B03/S23", "rle": "3o$o!", "surface": "torus", "size": "8x8"},
        {"rule": "R2,C2,S5-9,B6-8", "soup": "0.4", "soup-size": "8x8"},
        {"rule": "B2-a/S12", "soup": "0.4", "soup-size": "8x8"},
    ],
    ids=str,
)
def test_the_envelope_is_every_tile_that_has_lived(fields):
    bench, plain = Workbench(fields), Workbench(fields)
    window = WINDOW if bench.board.space.lattice else None
    frames = []
    for _ in range(9):
        frames.append(plain.frame(window, "state")["states"])
        plain.advance(1)

    def expected(generation):
        lives = zip(*frames[: generation + 1], strict=True)
        return bytes(life[-1] or LIVED * any(life) for life in lives)

    for generation in (3, 7, 4):
        bench.history.seek(generation)
        assert enveloped(bench, window) == expected(generation)
    recording = Recording(bench.history)
    while not recording.run_to(8, 1):
        pass
    assert recording.frame(window, "envelope")["states"] == expected(8)
    assert enveloped(bench, window) == expected(4)


@pytest.mark.parametrize("scene", ["hats", "heptagons"])
def test_an_endless_tiling_has_an_envelope(scene):
    bench = Workbench(BOARDS[scene])
    lived = set(bench.board.cells())
    for _ in range(2):
        bench.advance(1)
        lived |= set(bench.board.cells())
    window = WINDOW | {"i": -99, "j": -99, "width": 200, "height": 200, "shrink": 2}
    assert enveloped(bench, window).count(LIVED) == len(lived) - bench.board.population > 0


def test_the_envelope_starts_again_at_an_edit_and_says_when_it_lags():
    bench = Workbench({"rle": GLIDER, "generation": "20"})
    assert enveloped(bench).count(LIVED) > 10
    bench.editor.toggle((9, 9, 0))
    assert LIVED not in enveloped(bench)
    bench.change({"rule": "B3/S23/C3"})
    bench.advance(10**7)
    assert "catching up" in bench.show(0, None, "envelope")["status"]["remarks"][0]
    assert "envelope" not in news(bench)

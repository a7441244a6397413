"""Boards on endless tilings: their steps, their memory, their cap and their files."""

import json
import tracemalloc
from itertools import count
from pathlib import Path
from struct import iter_unpack

import pytest
from PIL import Image, ImageColor

import tilelife
from support.engine_trials import assert_follows_transitions
from tilelab.running.loading import BoardOptions, load
from tilelab.running.outputs import Outputs
from tilelab.running.reporting import report
from tilelife import Board, LimitError, PatternError, read_pattern, write_rle
from tilelife.drawing.palette import colour
from tilelife.drawing.views import view_of
from tilelife.patterns.examples import EXAMPLES
from tilelife.resolver import Resolver
from tilelife.scene import Scene, fields_of

NAMES = ["penrose-rhomb", "penrose-kite-dart", "robinson", "hat", "spectre", "{7,3}", "{4,5}"]


def board_on(name, rule="B3/S23", **options):
    return Board(tilelife.patch(name, "endless"), rule, **options)


def launched(example):
    return EXAMPLES[example].on_level("endless").board()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("B3/S23", {}),
        ("B2/S12/C4", {"neighbours": "edge"}),
        ("B34/S234", {"reading": "normalized"}),
        ("Edmond-hat", {}),
        ("R2,C2,S5-9,B7-8,NM", {"neighbours": None}),
    ],
)
def test_steps_equal_the_reference(name, rule, options):
    board = board_on(name, tilelife.parse_rule(rule).bare(), **options)
    board.fill_soup(0.4, 5, 4 if name[0] == "{" else 7)
    assert board.population
    assert_follows_transitions(board, (1, 1) if name[0] == "{" else (1, 3, 2))


@pytest.mark.parametrize("example", [name for name in EXAMPLES if "ribbon" not in name])
def test_each_sight_runs_as_on_its_patch(example):
    finite, whole = EXAMPLES[example].board(), launched(example)
    for _ in range(12):
        finite.step()
        whole.step()
        centres = {finite.tiling.centre(tile): state for tile, state in finite.cells().items()}
        assert whole.cells() == {whole.tile_at(*at): state for at, state in centres.items()}
        assert whole.changes() == finite.changes()


def test_gouchers_glider_flies_on_in_constant_memory(monkeypatch):
    monkeypatch.setattr("tilelife.engine.endless.engine._FEW", 300)
    board = launched("goucher-glider")
    board.step(3000)
    tracemalloc.start()
    peaks = []
    for _ in range(2):
        tracemalloc.reset_peak()
        board.step(600)
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0] < 3e6
    assert 2 <= board.population <= 12
    assert all(abs(complex(*board.tiling.centre(tile))) > 1500 for tile in board.cells())


def test_dropping_tiles_changes_nothing(monkeypatch):
    kept, dropping = board_on("hat"), board_on("hat")
    for board in (kept, dropping):
        board.fill_soup(0.4, 3, 20)
    kept.step(40)
    monkeypatch.setattr("tilelife.engine.endless.engine._FEW", -(10**9))
    dropping.step(40)
    assert dropping.cells() == kept.cells() != {}


@pytest.mark.parametrize("example", ["hat-glider", "spectre-gliders", "heptagrid-glider"])
def test_a_far_pattern_reopens_from_its_file_and_its_link(example):
    board = launched(example)
    board.step(800)
    assert 0 < board.population < 60
    text = write_rle(board)
    assert "tilelife = 2, level = endless" in text
    reopened = [read_pattern(text).board(), Scene.from_fields(fields_of(board)).board()]
    board.step(9)
    for other in reopened:
        other.step(9)
        assert (other.cells(), other.generation) == (board.cells(), 809)


def test_growth_stops_at_the_cap_and_keeps_the_pattern():
    board = board_on("{5,4}", "B1/S012345678", memory=4 * 2**20)
    board.set_cells(["h"])
    with pytest.raises(
        LimitError, match=r"generation \d+: .* cap of 4,\d+ tiles. Nothing has been"
    ):
        board.step(100)
    roomy = board_on("{5,4}", "B1/S012345678")
    roomy.set_cells(["h"])
    roomy.step(board.generation)
    assert board.cells() == roomy.cells()
    with pytest.raises(LimitError, match="cap of"):
        board.fill_soup(0.5, 1, 1000)
    assert board.cells() == roomy.cells()


def test_a_slow_generation_is_spread_over_slices_of_time(monkeypatch):
    monkeypatch.setattr("tilelife.engine.endless.engine._SLICE_SURVEYS", 20)
    monkeypatch.setattr("tilelife.engine.endless.engine._FEW", -(10**9))
    clock = count()
    for module in ("board", "engine.interface", "engine.endless.engine"):
        monkeypatch.setattr(f"tilelife.{module}.perf_counter", clock.__next__)
    sliced, whole = board_on("{7,3}", "B2/S34"), board_on("{7,3}", "B2/S34")
    for board in (sliced, whole):
        board.fill_soup(0.5, 1, 12)
    whole.step(3)
    reached = []
    while sliced.generation < 3:
        sliced.step(3 - sliced.generation, seconds=5)
        reached.append(sliced.generation)
    assert reached[:2] == [0, 0]
    assert sliced.cells() == whole.cells()


def test_birth_from_nothing_is_refused():
    with pytest.raises(tilelife.RuleError, match="B0"):
        board_on("hat", "B03/S23/C3")


def test_no_level_is_still_the_finite_patch():
    assert Scene.from_fields({"tiling": "hat"}).board().space.level == 4
    assert Scene.from_fields({"tiling": "hat", "level": " Endless"}).board().space.endless


def test_a_pattern_from_any_patch_finds_its_like():
    pattern = tilelife.Pattern(dict.fromkeys(range(3), 1), tiling="spectre", level=1)
    board = pattern.on_level("endless").board()
    assert all(set(board.neighbours_of(tile)) & board.cells().keys() for tile in board.cells())
    assert board.population == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 3, y = 1, rule = B3/S23@hat, level = endless\n3o!", "not the centre of a tile"),
        ("#TILES h\nx = 2, y = 1, rule = B3/S23@{7,3}, level = endless\n2o!", "1 names"),
        ("#TILES h h\nx = 2, y = 1, rule = B3/S23@{7,3}, level = endless\n2o!", "twice"),
        ("#TILES hff\nx = 1, y = 1, rule = B3/S23@{7,3}, level = endless\no!", "no tile 'hff'"),
    ],
)
def test_a_file_that_names_no_tiles_is_refused(text, cause):
    with pytest.raises(PatternError, match=cause):
        read_pattern(text)


def test_the_command_line_runs_a_sight_with_no_rim(tmp_path):
    rle, png = tmp_path / "far.rle", tmp_path / "far.png"
    for example in ("goucher-glider", "heptagrid-glider"):
        board, pattern = load(Path(example), BoardOptions(level="endless"), Resolver())
        Outputs([rle, png], 200, "state", False, None, 10).run(board, pattern, 400)
        model = launched(example)
        model.step(400)
        assert load(rle, BoardOptions(), Resolver())[0].cells() == model.cells()
        assert len(json.loads(report(board, True, False))["cells"]) == model.population
        live = ImageColor.getrgb(colour("live"))
        assert live in {ink for _, ink in Image.open(png).convert("RGB").getcolors(1 << 16)}


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("hat", "B24/S234"),
        ("penrose-rhomb", "B2/S/C4"),
        ("spectre", "0, n0<5, n1>=1 -> 2; 2 -> 1"),
        ("penrose-kite-dart", "B3/S23"),
        ("robinson", "B4/S345"),
        ("hat", "R2,C2,S5-9,B6-8,NM"),
        ("penrose-rhomb", EXAMPLES["rhomb-glider"].rule),
    ],
)
def test_a_boiling_soup_grows_alike_in_webassembly_and_in_python(name, rule, monkeypatch, wasmtime):
    monkeypatch.setattr("tilelife.engine.endless.engine.may_have_host", lambda: False)
    plain = board_on(name, rule)
    monkeypatch.setattr("tilelife.engine.endless.engine.may_have_host", lambda: True)
    for threshold in ("_KERNEL_LOOKS", "_LOOKS_PER_SURVEY", "_CROWDED"):
        monkeypatch.setattr(f"tilelife.engine.endless.engine.{threshold}", 0)
    quick = board_on(name, rule)
    for board in (plain, quick):
        board.fill_soup(0.4, 2, 20)
    for leap in (9, 1, 6, 1, 2, 7):
        for board in (plain, quick):
            board.step(leap)
        assert (quick.cells(), quick.changes()) == (plain.cells(), plain.changes())
        window = {"i": -9, "j": -4, "width": 15 + (leap == 2), "height": 40, "shrink": 1}
        frames = [view_of(board).frame(window) for board in (plain, quick)]
        shown = [
            sorted(zip(iter_unpack("5d", it["visible"]["live"]), it["states"], strict=True))
            for it in frames
        ]
        assert shown[0] == shown[1]
        for board in (plain, quick):
            board.set_cells([board.tile_at(3, leap), *[board.tile_at(500, 0)] * (leap == 2)])
    assert quick.field._coronas and quick.field._may_compile


def test_a_crowd_that_has_no_room_hands_its_pattern_back(monkeypatch, wasmtime):
    monkeypatch.setattr("tilelife.engine.endless.engine._CROWDED", 0)
    tight, roomy = board_on("hat", "B24/S234", memory=6 * 2**20), board_on("hat", "B24/S234")
    for board in (tight, roomy):
        board.fill_soup(0.38, 1, 16)
    tight.step()
    assert tight.field._crowd
    while tight.field._crowd:
        tight.step()
    tight.step(3)
    assert tight.population > 200
    roomy.step(tight.generation)
    assert tight.cells() == roomy.cells()

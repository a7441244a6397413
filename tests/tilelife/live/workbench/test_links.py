import zlib
from base64 import urlsafe_b64encode

import pytest

from support.workbench import BRICKS, GLIDER, SCENES, shown, through_link
from tilelife.errors import LimitError, TileLifeError
from tilelife.live.workbench import packing, run
from tilelife.live.workbench.workbench import Workbench


def packed(data):
    return urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_links_of_version_1_keep_their_meaning():
    glider = {(1, -1, 0): 1, (2, -2, 0): 1, (0, -3, 0): 1, (1, -3, 0): 1, (2, -3, 0): 1}
    raster = b"raster 0 -3 3 3 7\n" + bytes([1, 1, 1, 0, 0, 1, 0, 1, 0])
    bench = Workbench({"v": "1", "packed": packed(raster), "name": "A", "notes": packed(b"b\nc")})
    assert (bench.board.cells(), bench.board.generation) == (glider, 7)
    assert bench.history.caption == ("A", "b", "c")
    bench = Workbench({"rle": GLIDER, "now": packed(b"#CXRLE Gen=9\n3o!"), "generation": "11"})
    assert (bench.board.population, bench.board.generation) == (3, 11)
    bench.history.reset()
    assert bench.board.population == 5


@pytest.mark.parametrize("scene", SCENES)
def test_a_long_run_and_a_crowded_board_travel_whole(scene, monkeypatch):
    monkeypatch.setattr(packing, "CROWDED", 10**6 if "level" in SCENES[scene] else 0)
    monkeypatch.setattr(run, "REPLAY_SECONDS", 0)
    bench = Workbench(SCENES[scene])
    bench.advance(3)
    assert bench.link()["shortcut"]
    bench.history.back()
    other = through_link(bench)
    assert shown(other) == shown(bench)
    other.history.reset()
    assert shown(other) == shown(Workbench(SCENES[scene]))


def test_a_scattered_crowd_travels_as_its_blocks(monkeypatch):
    monkeypatch.setattr(packing, "CROWDED", 0)
    bench = Workbench(SCENES["plane"])
    for tile in (10**6, -(10**6), 2), (-300, 7, 0):
        bench.editor.stroke([tile], 1, begins=True)
    bench.editor.toggle([900, 900, 1])
    assert packing.unpack(bench.link()["fields"]["packed"]).count(b"raster") >= 4
    assert shown(through_link(bench)) == shown(bench)


def test_a_link_carries_the_readers_own_tiling():
    bench = Workbench({"rle": GLIDER})
    bench.adopt(BRICKS, "brick wall.json")
    bench.advance(1)
    fields = bench.link()["fields"] | {"generation": "1"}
    assert shown(Workbench(fields)) == shown(bench)


def test_a_link_reports_the_keys_that_it_does_not_know():
    bench = Workbench({"tilling": "cairo", "generation": "5"})
    assert bench.arrival() == {"generation": "5", "unknown": ["tilling"]}
    assert bench.history.past == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"v": "2"}, "version 2"),
        ({"packed": packed(GLIDER.encode())[:-6]}, "cut short"),
        ({"packed": "é"}, "damaged"),
        ({"packed": packed(b"raster 0 0 999999 999999 0\n\1")}, "damaged"),
        ({"packed": packed(b"raster 0 0 1 1 0\n\5")}, "state 5"),
        ({"rle": GLIDER, "now": packed(b"o!")}, "not after its start"),
        ({"rle": "999999999999o!"}, "limit"),
        ({"rule": "B0/S/C3"}, "B0"),
        ({"tiling": "3.3.3.3.6", "surface": "klein"}, "chiral"),
        ({"own": packed(b"{}")}, "basis"),
    ],
)
def test_a_bad_link_names_its_fault_and_leaves_the_board(fields, cause):
    bench = Workbench({"rle": GLIDER})
    before = shown(bench)
    with pytest.raises(TileLifeError, match=cause):
        bench.open(fields)
    assert (shown(bench), bench.history.past) == (before, [])


def test_a_link_may_not_unpack_without_limit():
    with pytest.raises(LimitError, match="16 MB"):
        Workbench({"packed": packed(bytes(17 * 2**20))})


def test_an_empty_board_has_no_pattern_in_its_link_unless_it_has_a_generation():
    assert not {"rle", "packed"} & set(Workbench({"tiling": "cairo"}).link()["fields"])
    late = Workbench({"rle": "#CXRLE Gen=7\nx = 0, y = 0\n!"})
    assert through_link(late).history.start.generation == 7


@pytest.mark.parametrize("surface", ["plane", "cylinder", "torus", "klein"])
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S/C5"])
def test_a_crowd_comes_back_tile_for_tile(surface, rule):
    scene = {"tiling": "kagome", "rule": rule, "surface": surface, "size": "70x70"}
    board = Workbench(scene | {"soup": "0.5", "soup-size": "70x70"}).board
    board.set_cells({tile: 1 + sum(tile) % (board.rule.states - 1) for tile in board.cells()})
    cells, written = board.cells(), packing.unpack(packing.write_tiles(board).packed)
    assert written.startswith(b"raster")
    packing.read_tiles(written, board)
    assert board.cells() == cells

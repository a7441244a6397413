"""A pattern on a user's own tiling opens wherever that tiling is given, under any name."""

import json
import pickle

import pytest

from support.tilings import BRICKS
from tilelab.search.boards import board_json
from tilelife import Board, Pattern, Tiling, read_pattern, write_macrocell, write_rle
from tilelife.errors import TilingError
from tilelife.resolver import Resolver
from tilelife.spaces.patches.kinds import APERIODIC
from tilelife.tilings.names import PATCH_IDS

SQUARES = {
    "basis": [[2, 1], [-1, 2]],
    "polygons": [[[0, 0], [2, 0], [2, 2], [0, 2]], [[2, 0], [3, 0], [3, 1], [2, 1]]],
}
CELLS = {(0, 0, 0): 1, (0, 0, 1): 1, (1, 0, 0): 1, (-3, 2, 1): 1}
NAMES = ["Two squares", "Стена", "cairo", "hat", "Penrose", "heptagrid", "a, x = 3 @b!", None]


def drawn(name):
    board = Board(Tiling.from_json(SQUARES | {"name": name}), "B2/S23")
    board.set_cells(CELLS)
    return board


@pytest.mark.parametrize("write", [write_rle, write_macrocell])
@pytest.mark.parametrize("name", NAMES)
def test_it_opens_in_python(name, write):
    board = drawn(name)
    text = write(board)
    assert read_pattern(text).board().tiling == board.tiling
    with pytest.raises(TilingError, match="give its JSON"):
        read_pattern(text, resolver=Resolver())
    renamed = Tiling.from_json(SQUARES, name="other")
    given = read_pattern(text, tiling=renamed, resolver=Resolver())
    assert (given.board().tiling, given.board().cells(), given.comments) == (renamed, CELLS, ())
    (elsewhere := Resolver()).register(renamed)
    assert read_pattern(text, resolver=elsewhere) == given


@pytest.mark.parametrize("file", ["wall.json", "hat.json", "square.json", "Моя стена.JSON"])
def test_it_opens_on_the_command_line(cli, tmp_path, file):
    board = drawn("Two squares")
    (tmp_path / "saved").write_text(write_rle(board))
    (tmp_path / file).write_text(json.dumps(SQUARES))
    ran = cli("run", tmp_path / "saved", "--tiling", tmp_path / file, "-n", 3, "--out", "-")
    board.step(3)
    assert read_pattern(ran.out, tiling=board.tiling).cells == board.cells() != {}


def test_another_tiling_of_the_same_name_is_not_taken_for_it():
    (resolver := Resolver()).register(bricks := Tiling.from_json(BRICKS | {"id": "wall"}))
    board = drawn("wall")
    text = write_rle(pickle.loads(pickle.dumps(Pattern.from_board(board))))
    assert read_pattern(text, tiling=board.tiling).board().cells() == CELLS
    for given in (None, "wall", bricks, "square"):
        with pytest.raises(TilingError, match="same tiles"):
            read_pattern(text, tiling=given, resolver=resolver)


@pytest.mark.parametrize("id", ["wall", "Two-squares"])
def test_a_file_without_a_fingerprint_goes_by_id_or_name(id):
    (resolver := Resolver()).register(
        Tiling.from_json(SQUARES | {"name": "Two squares"}, name="wall")
    )
    pattern = read_pattern(
        f"x = 2, y = 1, rule = B3/S23@{id}, tilelife = 1\nbo!", resolver=resolver
    )
    assert (pattern.tiling, pattern.cells) == ("wall", {(0, 0, 1): 1})


def test_the_fingerprint_is_fixed_and_ignores_scale():
    larger = {"basis": [[20, 0], [10, 10]], "polygons": [[[0, 0], [20, 0], [20, 10], [0, 10]]]}
    assert (
        Tiling.from_json(larger).fingerprint == Tiling.from_json(BRICKS).fingerprint == "26465f4d"
    )


def test_stored_jobs_keep_their_keys():
    saved = "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B2/S23@wall, tilelife = 1\n!\n"
    assert board_json(drawn("wall"))["rle"] == saved


def test_every_patch_s_name_is_reserved():
    assert tuple(APERIODIC) == PATCH_IDS

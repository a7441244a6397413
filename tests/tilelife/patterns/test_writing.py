import re
from dataclasses import replace

import pytest

from tilelife import Board, Pattern, patch, read_pattern, write_rle
from tilelife.tilings import uniform_tilings

SURFACES = [
    ("plane", None),
    ("torus", (6, 4)),
    ("cylinder", (6, 4)),
    ("mobius", (6, 4)),
    ("klein", (6, 4)),
]


def soup(*arguments, **options):
    board = Board(*arguments, **options)
    board.fill_soup(0.4, 1, (4, 3))
    board.step(2)
    return board


def assert_reads_back(board):
    back = read_pattern(write_rle(board)).board()
    assert board.population
    assert (back.tiling, back.surface, back.size) == (board.tiling, board.surface, board.size)
    for _ in range(2):
        assert (back.cells(), back.generation) == (board.cells(), board.generation)
        back.step(3)
        board.step(3)


@pytest.mark.parametrize("tiling", uniform_tilings(), ids=lambda tiling: tiling.id)
def test_every_tiling_reads_back(tiling):
    assert_reads_back(soup(tiling, "B2/S23"))


@pytest.mark.parametrize(("surface", "size"), SURFACES)
@pytest.mark.parametrize("tiling", ["square", "hexagonal", "triangular", "3.4.6.4"])
@pytest.mark.parametrize("neighbours", ["corner", "edge"])
def test_every_surface_reads_back(tiling, surface, size, neighbours):
    assert_reads_back(soup(tiling, "B23/S123/C3", surface, size, neighbours))


@pytest.mark.parametrize(
    ("tiling", "rule", "options"),
    [
        ("square", "B3/S23", {"surface": "klein", "size": (6, 5), "seam": "0,1"}),
        ("square", "B3/S23", {"surface": "klein", "size": (6.5, 4), "seam": "1,1"}),
        ("square", "B3/S23", {"surface": "cylinder", "size": (6, 5), "seam": "0,1"}),
        ("square", "R2,C2,S2-4,7,B3-5", {}),
        ("square", "R2,C3,S2-4,B2-5", {"neighbours": "edge"}),
        ("hexagonal", "R2,C2,S2-6,B3-5", {}),
        ("triangular", "R2,C2,S4-12,B5-9", {}),
        ("triangular", "B3,10/S2,3,11", {}),
        ("kagome", "B4/S2,4,10", {"reading": "normalized"}),
        ("kagome", "3:B2/S12;6:B3,4/S10,", {}),
        ("k2-001", "B2/S/C40", {}),
    ],
)
def test_every_kind_of_rule_and_seam_reads_back(tiling, rule, options):
    assert_reads_back(soup(tiling, rule, **options))


@pytest.mark.parametrize(
    ("name", "rule"),
    [("hat", "B2/S23"), ("{7,3}", "B2/S34"), ("penrose-rhomb", "1 -> 2; 0, n1>=2 -> 1")],
)
def test_patches_read_back(name, rule):
    assert_reads_back(soup(patch(name, 2), rule))


def test_an_empty_board_reads_back():
    pattern = read_pattern(write_rle(Board("cairo", "B346/S23")))
    assert (pattern.cells, pattern.tiling) == ({}, "V3.3.4.3.4")


@pytest.mark.parametrize(
    ("tiling", "rule", "options", "written"),
    [
        ("square", "Life", {}, "B3/S23"),
        ("square", "B3,10/S2,3", {}, "B3/S23"),
        ("square", "Star Wars", {}, "345/2/4"),
        ("square", "Bosco", {}, "R5,C0,M0,S33..57,B34..45,NM"),
        ("square", "B2/S13", {"neighbours": "edge"}, "B2/S13V"),
        ("square", "Life", {"surface": "torus", "size": (30, 20)}, "B3/S23:T30,20"),
        ("hexagonal", "B2/S34", {}, "B2/S34H"),
        ("triangular", "B4/S4,10", {}, "B4/S4xL"),
        ("cairo", "B346/S23", {}, "B346/S23@V3.3.4.3.4, tilelife = 1"),
    ],
)
def test_the_header_is_gollys_where_golly_has_the_board(tiling, rule, options, written):
    assert f", rule = {written}\n" in write_rle(Board(tiling, rule, **options))


def test_version_1_of_the_extension_keeps_its_meaning():
    text = (
        "#CXRLE Pos=6,-2 Gen=7\n"
        "x = 8, y = 2, rule = B3/S23/C3@3.4.6.4, tilelife = 1, surface = torus, size = 5x4, "
        "neighbours = edge, reading = normalized\n.A5.B$2.A!\n"
    )
    board = Board("3.4.6.4", "B3/S23/C3", "torus", (5, 4), "edge", "normalized")
    board.set_cells({(1, 2, 1): 1, (2, 2, 1): 2, (1, 1, 2): 1})
    board.generation = 7
    assert write_rle(board) == text
    assert Pattern.from_board(read_pattern(text).board()) == Pattern.from_board(board)


def test_a_name_or_comment_cannot_become_cells():
    glider = read_pattern("bo$2bo$3o!")
    text = write_rle(replace(glider, name="a\n9o!", comments=("b\rx = 1, y = 1\n9o!",)))
    assert read_pattern(text).cells == glider.cells


def test_lines_of_cells_keep_to_seventy_characters():
    board = Board("square")
    board.fill_soup(0.5, 1, 40)
    assert 60 < max(map(len, write_rle(board).splitlines())) <= 70


@pytest.mark.parametrize(
    "rule",
    ["B03/S23/C3:T8,8", *(f"R2,C2,S3-5,B3-4{grid}" for grid in (":T0,20", ":T3,30", ":K30*,20"))],
)
def test_a_board_that_golly_would_run_differently_has_our_header(rule):
    board = Board("square", rule)
    board.fill_soup(0.4, 1, (3, 3))
    assert "@4.4.4.4, tilelife = 1" in write_rle(board)
    assert_reads_back(board)


@pytest.mark.parametrize("grid", [(20, 10), (20, 12), (6, 4), (6, 0), (0, 6)])
@pytest.mark.parametrize("density", [0.1, 0.3, 1])
def test_triangles_are_never_written_outside_their_grid(grid, density):
    board = Board("triangular", "B4/S456L:T{},{}".format(*grid))
    for seed in range(8):
        board.fill_soup(density, seed, None if all(grid) else 6)
        text = write_rle(board)
        assert read_pattern(text).board().cells() == board.cells()
        left, top, width, height = map(int, re.findall(r"-?\d+", text)[:4])
        for start, length, side in zip((left, top), (width, height), grid, strict=True):
            assert "@" in text or not side or 0 <= start + side // 2 <= side - length

import json
import random
from math import cos, sin

import pytest

from support.engine_trials import assert_follows_reference
from support.tilings import BRICKS, drawn_ids, neighbours_by_brute_force
from tilelife import Tiling, register, tiling
from tilelife.board import Board
from tilelife.errors import LimitError, TilingError
from tilelife.tilings.facts import wallpaper_group


def box(x, y, width, height):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]


UNIT = [[1, 0], [0, 1]]
HERRINGBONE = {"basis": [[1, 1], [-2, 2]], "polygons": [box(0, 0, 2, 1), box(0, 1, 1, 2)]}
PYTHAGOREAN = {"basis": [[2, 1], [-1, 2]], "polygons": [box(0, 0, 2, 2), box(2, 0, 1, 1)]}
LEFT_HANDED = BRICKS | {"basis": [[1, 1], [2, 0]]}


@pytest.mark.parametrize(
    ("data", "degrees", "group"),
    [
        (BRICKS, [6], "cmm"),
        (LEFT_HANDED, [6], "cmm"),
        (HERRINGBONE, [6, 6], "pgg"),
        (PYTHAGOREAN, [8, 4], "p4"),
    ],
)
def test_tilings_that_are_not_edge_to_edge(data, degrees, group):
    own = Tiling.from_json(data)
    assert [len(tiles) for tiles in own.edge] == degrees
    assert (own.edge, own.corner) == neighbours_by_brute_force(own, span=4)
    assert wallpaper_group(own).name == group
    assert own.to_json()["basis"] == data["basis"]
    for surface in own.to_json()["surfaces"]:
        board = Board(own, "B2/S34", surface=surface, size=None if surface == "plane" else (5, 4))
        board.fill_soup(0.4, 1, 4)
        assert_follows_reference(board)


@pytest.mark.parametrize("id", ["square", "hexagonal", "cairo", "floret", *drawn_ids(3, seed=4)])
def test_a_cell_larger_than_it_need_be_has_the_same_facts(id):
    larger = tiling(id).on_sublattice((2, 1), (-1, 1))
    own = Tiling.from_json({"basis": larger.basis, "polygons": larger.polygons})
    assert len(own.polygons) == 3 * len(tiling(id).polygons)
    for fact in ("group", "vertices"):
        assert own.to_json()["facts"][fact] == tiling(id).to_json()["facts"][fact]


def test_tiles_that_meet_along_two_edges_are_neighbours_once():
    ell = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]
    own = Tiling.from_json({"basis": [[2, 0], [0, 2]], "polygons": [ell, box(1, 1, 1, 1)]})
    assert own.edge[1] == ((0, 0, 0), (0, 1, 0), (1, 0, 0))
    assert own.tile_at((1.1, 1.1)) == (0, 0, 1)


@pytest.mark.parametrize("id", ["3.4.6.4", "cairo", *drawn_ids(10, seed=2)])
def test_neighbours_survive_turning_moving_and_rounding(id):
    original, chance = tiling(id), random.Random(id)
    angle, shift = chance.uniform(0, 7), chance.uniform(-1, 1)

    def changed(point, shift=0):
        x, y = point
        turned = x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
        return [round(c + shift, 3) for c in turned]

    polygons = [[changed(point, shift) for point in polygon] for polygon in original.polygons]
    own = Tiling.from_json({"basis": list(map(changed, original.basis)), "polygons": polygons})
    assert (own.edge, own.corner) == (original.edge, original.corner)
    assert wallpaper_group(own) == wallpaper_group(original)


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(BRICKS).encode("utf-8-sig"),
        json.dumps(BRICKS).encode("utf-16"),
        "\ufeff" + json.dumps(BRICKS, indent=2).replace("\n", "\r\n"),
        BRICKS | {"polygons": [[[0, 0], [0, 1], [2, 1], [2, 0]]]},
        BRICKS | {"polygons": [[[0, 0], [2, 0], [2, 0], [2, 1], [0, 1], [0, 0]]]},
        BRICKS | {"format": 1, "edge": [[]], "corner": "stale"},
    ],
)
def test_files_as_people_save_them_give_the_same_tiling(saved):
    assert Tiling.from_json(saved) == Tiling.from_json(BRICKS)


def test_a_skewed_or_distant_cell_is_gathered():
    own = Tiling.from_json({"basis": [[1, 0], [500, 1]], "polygons": [box(70, -90, 1, 1)]})
    assert (own.basis, own.corner) == (tiling("square").basis, tiling("square").corner)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"polygons": [box(0, 0, 0.9, 1)]}, r"gap at \(0.9, 0.5\), beside polygons\[0\].*90.0%"),
        ({"polygons": [box(0, 0, 1, 1), box(0.25, 0.25, 0.5, 0.5)]}, r"overlaps polygons\[1\] at"),
        ({"polygons": [box(0, 0, 1.2, 1)]}, r"overlaps polygons\[0\] of cell \(1, 0\) at \(1.2"),
        ({"polygons": [box(0, 0, 1, 1)] * 2}, r"polygons\[0\] overlaps polygons\[1\]"),
        ({"polygons": [box(0, 0, 1, 1), box(0.5, 0.5, 1, 1)]}, "overlaps.*200.0%"),
        ({"polygons": [box(0, 0, 0.5, 1), box(0.4, 0, 0.5, 1)]}, "(gap|overlaps).*100.0%"),
        ({"polygons": [[[0, 0], [1, 1], [1, 0], [0, 1]]]}, r"crosses itself at \(0.5, 0.5\)"),
        ({"polygons": [[[0, 0], [1, 0], [2, 0]]]}, r"polygons\[0\] is flat"),
        ({"polygons": [[[0, 0], [1, 0]]]}, "three different corners"),
        ({"polygons": [[[0, 0], [1, "0"], [1, 1]]]}, r"polygons\[0\]\[1\] must be two numbers"),
        ({"polygons": [[[0, 0], [1, float("nan")], [1, 1]]]}, "must be finite"),
        ({"polygons": []}, "one or more polygons"),
        ({"basis": [[1, 0], [2, 0]]}, r"degenerate: \(1, 0\) and \(2, 0\) are parallel"),
        ({"basis": [[1, 0], [0, 0]]}, r"basis\[1\] has no length"),
        ({"basis": [[1, 0]]}, "two vectors, not 1"),
        ({"format": 2}, "in format 2, and this tilelife reads format 1"),
        ({"id": 7}, '"id" must be text'),
    ],
)
def test_faults_are_refused_with_the_place_named(change, message):
    with pytest.raises(TilingError, match=message):
        Tiling.from_json({"basis": UNIT, "polygons": [box(0, 0, 1, 1)]} | change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"basis": [[1, 0]\n[0, 1]]}', r"line 2, column 1"),
        ('{"basis": 1, "basis": 2}', "gives 'basis' twice"),
        ('{"basis": 1}', 'no "polygons"'),
        ("[]", "a JSON object"),
        (b"\x89PNG", "not JSON text"),
        (" \n", "it is empty"),
        ("```json\n{}\n```", "remove the lines of ```"),
        ('{"basis": [[1, 0],\n]}', "remove the comma"),
        ('{"basis": 1, // across\n}', "no comments"),
        ("{“basis”: 1}", "straight double quotes"),
    ],
)
def test_text_that_is_no_tiling_is_refused(text, message):
    with pytest.raises(TilingError, match=message):
        Tiling.from_json(text)


@pytest.mark.parametrize(
    "data",
    [
        " " * 2_000_001,
        "[" * 1_000_000,
        {"basis": UNIT, "polygons": [box(0, 0, 1, 1)] * 501},
        {"basis": UNIT, "polygons": [box(0, 0, 1000, 1000)]},
    ],
    ids=["bytes", "nesting", "polygons", "units"],
)
def test_limits(data):
    with pytest.raises(LimitError):
        Tiling.from_json(data)


def test_a_registered_tiling_is_found_by_its_id():
    own = Tiling.from_json(BRICKS | {"name": "My <brick> wall"})
    register(own)
    assert (own.id, own.name, own.k) == ("My-brick-wall", "My <brick> wall", None)
    assert tiling("My-brick-wall") is own


def test_a_catalogue_id_never_changes_its_meaning():
    edited = Tiling.from_json(BRICKS | {"id": "4.4.4.4"})
    register(edited)
    assert edited.id.startswith("4.4.4.4-")
    assert len(tiling("4.4.4.4").corner[0]) == 8
    with pytest.raises(TilingError, match="choose another"):
        register(Tiling("square", edited.basis, edited.polygons))

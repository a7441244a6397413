from urllib.parse import parse_qsl

import pytest

from tilelife.scene import Scene, SceneError, fields_of, fragment_of

SOUP = {"tiling": "3.4.6.4", "surface": "torus", "size": "6x5", "soup": "0.38"}


def board_of(fields):
    return Scene.from_fields(fields).board()


@pytest.mark.parametrize(
    "typed",
    [
        {"soup": "38%"},
        {"soup": " ,38 "},
        {"soup": "0,38"},
        {"size": "6 × 5"},
        {"surface": "Torus"},
        {"tiling": "4.6.4.3"},
        {"seed": "1", "rule": "b3s23", "neighbours": "Corner", "reading": ""},
    ],
)
def test_fields_as_people_type_them(typed):
    assert board_of(SOUP | typed).cells() == board_of(SOUP).cells()


def test_every_field_at_fault_is_named_at_once():
    wrong = {"tiling": "sqare", "rule": "B3/Q", "soup": "38", "seed": "-1", "reading": "loose"}
    with pytest.raises(SceneError) as refusal:
        Scene.from_fields(wrong)
    assert set(refusal.value.mistakes) == set(wrong)
    assert "square" in refusal.value.mistakes["tiling"]


def test_a_soup_and_a_pattern_are_ambiguous():
    with pytest.raises(SceneError, match="Keep one"):
        Scene.from_fields({"soup": "0.3", "rle": "3o!"})


def test_a_pattern_that_would_wrap_onto_itself_is_refused():
    with pytest.raises(ValueError, match="does not fit"):
        board_of({"rle": "9o!", "surface": "torus", "size": "6x6"})


def test_a_pattern_brings_its_tiling_and_rule_unless_they_are_given():
    rle = "x=2,y=1,rule=B2/S34H\n2o!"
    assert board_of({"rle": rle}).tiling.id == "6.6.6"
    assert str(board_of({"rle": "x=2,y=1,rule=B36/S23\n2o!", "rule": "B2/S"}).rule) == "B2/S"


@pytest.mark.parametrize(
    "fields",
    [
        SOUP,
        SOUP | {"surface": "klein", "size": "6x4", "reading": "normalized"},
        SOUP | {"surface": "mobius", "soup-size": "4x3", "neighbours": "edge", "rule": "B2/S12"},
        SOUP | {"rule": "3:B2/S12;4:B3/S23;6:B34/S234"},
        {"tiling": "cairo", "rule": "B2/S34/C5", "soup": "0.3", "soup-size": "5x5"},
        {"tiling": "hat", "level": "2", "rule": "B2/S34", "soup": "0.3"},
    ],
)
def test_a_link_gives_the_same_board_with_the_same_future(fields):
    board = board_of(fields)
    board.step(3)
    copy = board_of(dict(parse_qsl(fragment_of(fields_of(board)))))
    assert copy.generation == 3
    for _ in range(3):
        assert copy.cells() == board.cells() != {}
        board.step()
        copy.step()

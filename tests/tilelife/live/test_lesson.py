"""An exercise's verdicts, against published lifetimes and the reference engine."""

import random

import pytest

from tilelife import Board
from tilelife.engine import reference
from tilelife.errors import TileLifeError
from tilelife.live.lesson import Trial, vet
from tilelife.scene import fields_of
from tilesite.reading.words import words_of
from tilesite.toolchain.language import Language, english, speaking, translated

GLIDER, R_PENTOMINO, DIEHARD = "bo$2bo$3o!", "b2o$2o$bo!", "6bo$2o$bo3b3o!"
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)


def verdict(fields, kind, **more):
    goal = {"kind": kind, "period": None, "generations": 0, "fewest": 1, "most": None} | more
    trial = Trial(fields, goal)
    while not (found := trial.advance(1)):
        pass
    return found


@pytest.mark.parametrize(
    ("rle", "kind", "more", "solved", "said"),
    [
        ("", "still life", {}, False, "The board is empty."),
        ("2o$2o!", "still life", {"most": 4}, True, "It is a still life."),
        ("2o$2o!", "still life", {"most": 3}, False, "too many tiles: 4, where the most is 3"),
        ("2o$2o!", "still life", {"fewest": 5}, False, "too few tiles: 4"),
        ("2o$2o!", "oscillator", {}, False, "It is a still life."),
        ("2o$2o!", "lasts", {"generations": 1}, False, "It is a still life."),
        ("o$3o!", "still life", {}, False, "at generation 3 becomes a still life."),
        ("3o!", "oscillator", {"period": 2}, True, "an oscillator of period 2."),
        ("3o!", "oscillator", {"period": 4}, False, "an oscillator of period 2."),
        (GLIDER, "spaceship", {"period": 4}, True, "a ship of period 4."),
        (GLIDER, "lasts", {"generations": 9}, False, "a ship of period 4."),
        (GLIDER[:-1] + "9$2o$2o!", "lasts", {"generations": 9}, False, "settles at generation 0,"),
        (DIEHARD, "lasts", {"generations": 130}, True, "It dies out at generation 130."),
        (DIEHARD, "lasts", {"generations": 131}, False, "It dies out at generation 130."),
        (R_PENTOMINO, "spaceship", {}, False, "still changing at generation 500."),
        (R_PENTOMINO, "lasts", {"generations": 1103}, True, "at generation 1,"),
        (R_PENTOMINO, "lasts", {"generations": 1104}, False, "settles at generation 1,103,"),
        (GUN, "lasts", {"generations": 50}, True, "It grows for ever."),
        (GUN, "oscillator", {"period": 30}, False, "It grows for ever."),
        ("x=2,y=1,rule=B1/S012345678\n2o!", "still life", {}, False, "grows past 50,000"),
    ],
)
def test_a_verdict_in_english_and_in_french(rle, kind, more, solved, said):
    found = verdict({"rle": rle}, kind, **more)
    assert found["solved"] == solved and said in " ".join(map(english, found["sentences"]))
    with speaking(Language("fr", words_of("fr"))):
        french = " ".join(map(translated, found["sentences"]))
    assert not {"It", "The", "Its", "of", "still"} & set(french.split())


@pytest.mark.parametrize("typed", ["hello", "was ist das?", "3D-Life"])
def test_a_beginner_is_shown_a_rule_and_hears_of_no_folders(typed):
    with pytest.raises(TileLifeError, match=r"^No rule is called .* Try one like B3/S23"):
        vet({"rule": typed, "rle": GLIDER})


def test_still_lifes_and_blinkers_are_those_of_the_reference_engine():
    chance, seen = random.Random(1), set()
    for _ in range(150):
        live = {(chance.randrange(3), chance.randrange(2), 0) for _ in range(4)}
        board = Board("square")
        board.set_cells(live)
        once = reference.step(live, board.neighbours_of, lambda _: ({3}, {2, 3}))
        twice = reference.step(once, board.neighbours_of, lambda _: ({3}, {2, 3}))
        truth = once == live, once != live == twice
        fields = fields_of(board)
        found = verdict(fields, "still life"), verdict(fields, "oscillator", period=2)
        assert tuple(each["solved"] for each in found) == truth
        seen.add(truth)
    assert len(seen) == 3

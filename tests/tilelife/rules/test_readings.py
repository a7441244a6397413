from fractions import Fraction
from math import floor

import pytest

from support.engine_trials import slot_rules
from tilelife import Board, RuleError, parse_rule
from tilelife.rules.counting.transition import normalized_count

# The triangle, square and hexagon of 3.4.6.4.
DEGREES, SIDES = [6, 8, 12], [3, 4, 6]


def read(text, reading):
    return slot_rules(parse_rule(text), reading, DEGREES, SIDES)


def test_the_absolute_reading_drops_only_counts_that_a_tile_cannot_reach():
    assert read("B3,7/S2,10", "absolute") == (({3}, {2}), ({3, 7}, {2}), ({3, 7}, {2, 10}))


def test_the_normalized_reading_scales_to_the_largest_neighbourhood():
    # A square's 1 and 2 neighbours scale to 1.5 and 3; a triangle's to 2 and 4.
    assert read("B3/S23", "normalized") == ((set(), {1}), ({2}, {1, 2}), ({3}, {2, 3}))


def test_halves_round_up_and_not_to_even():
    for degree in range(1, 22):
        for count in range(degree + 1):
            exact = Fraction(count * 21, degree)
            assert normalized_count(count, degree, 21) == floor(exact + Fraction(1, 2))
    assert normalized_count(3, 8, 12) == 5


def test_the_per_shape_reading_gives_each_shape_its_part():
    parts = read("3:B2/S12;4:B3/S23;6:B34/S234", "per-shape")
    assert parts == (({2}, {1, 2}), ({3}, {2, 3}), ({3, 4}, {2, 3, 4}))


def test_a_plain_rule_read_per_shape_is_the_same_for_all():
    assert read("B3/S23", "per-shape") == read("B3/S23", "absolute")


@pytest.mark.parametrize(
    ("text", "reading", "cause"),
    [
        ("3:B2/S12;4:B3/S23", "per-shape", "no part for tiles with 6 sides"),
        ("3:B2/S1;4:B3/S2;6:B3/S2", "normalized", "needs the per-shape reading"),
        ("B3/S23", "relative", "absolute, normalized, per-shape"),
    ],
)
def test_a_rule_that_does_not_fit_its_reading_is_refused(text, reading, cause):
    with pytest.raises(RuleError, match=cause):
        read(text, reading)


def test_b0_runs_literally_on_a_closed_board():
    board = Board("square", "B0/S", "torus", (5, 4))
    populations = []
    for _ in range(3):
        board.step()
        populations.append(board.population)
    assert populations == [20, 0, 20]


@pytest.mark.parametrize("surface", ["plane", "cylinder", "mobius"])
def test_b0_with_more_states_is_refused_on_an_open_board(surface):
    with pytest.raises(RuleError, match=r"B0.*would fill"):
        Board("square", "B03/S23/C3", surface, None if surface == "plane" else (8, 8))

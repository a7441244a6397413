from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilelife import Board, RuleError, patch
from tilelife.analysis.mean_field import MeanField
from tilelife.analysis.measuring import Sample
from tilelife.live.curves import mean_field_of, of_board, of_fields

COUNTS = st.frozensets(st.integers(0, 4))


def test_the_published_figures_for_life():
    life = mean_field_of(Board("square", "B3/S23"))
    assert life.density(0.5) == 140 / 512
    assert life.sensitivity == 1624 / 512


@settings(max_examples=25)
@given(COUNTS, COUNTS, st.floats(0, 1))
def test_the_curves_match_a_sum_over_every_neighbourhood(birth, survival, share):
    def lives(bits):
        return sum(bits[1:]) in (survival if bits[0] else birth)

    def chance(ones):
        return share**ones * (1 - share) ** (5 - ones)

    inputs = list(product((0, 1), repeat=5))
    differ = sum(
        chance(sum(map(int.__ne__, a, b))) for a in inputs for b in inputs if lives(a) != lives(b)
    )
    theory = MeanField([4], [(birth, survival)])
    assert theory.density(share) == pytest.approx(sum(chance(sum(a)) for a in inputs if lives(a)))
    assert theory.derrida(share) == pytest.approx(differ / 32, abs=1e-9)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Board("3.4.6.4", "B34/S234", reading="normalized"),
        lambda: Board("square", "R2,C2,S6-11,B8-12"),
        lambda: Board(patch("penrose-rhomb", 7), "B3/S23"),
    ],
)
def test_one_generation_of_soup_does_what_is_predicted(make):
    board = make()
    theory, sample = mean_field_of(board), Sample(board)
    assert sample.densities(0.3, 1)[1] == pytest.approx(theory.density(0.3), abs=0.04)
    assert sample.share_that_differ(0.2) == pytest.approx(theory.derrida(0.2), abs=0.04)
    assert sample.spread(1, 1, 200)[1] == pytest.approx(theory.sensitivity, rel=0.2)


def test_b0_has_curves_and_more_states_do_not():
    assert of_fields({"rule": "B012345678/S012345678"})["weight"] == "1.000"
    with pytest.raises(RuleError, match="two states"):
        of_board(Board("square", "B2/S/C3"))

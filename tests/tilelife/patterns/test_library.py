import re

import pytest

from tilelife import PatternError
from tilelife.analysis.identify import identify
from tilelife.patterns import library_pattern
from tilelife.patterns.classics import classics

LIBRARY = classics()
PERIODIC = {
    key: found
    for key, pattern in LIBRARY.items()
    if (
        found := re.search(
            r"(still life|oscillator|spaceship)(?:.*period (\d+))?", pattern.comments[0]
        )
    )
}


def population(key, generation):
    board = LIBRARY[key].board()
    board.step(generation)
    return board.population


@pytest.mark.parametrize("key", PERIODIC)
def test_each_repeating_pattern_is_what_its_description_says(key):
    kind, period = PERIODIC[key].groups("1")
    identity = identify(LIBRARY[key].board())
    assert (identity.kind, identity.period, identity.start) == (kind, int(period), 0)


def test_the_others_do_what_their_descriptions_say():
    assert set(LIBRARY) - set(PERIODIC) == {
        "gosper-gun",
        "r-pentomino",
        "acorn",
        "diehard",
        "highlife-replicator",
    }
    assert population("gosper-gun", 90) == 36 + 3 * 5
    assert population("r-pentomino", 1103) == 116
    assert population("acorn", 5206) == 633
    assert population("diehard", 129) > population("diehard", 130) == 0
    assert population("highlife-replicator", 12) == 2 * population("highlife-replicator", 0)


def test_a_pattern_is_found_by_key_or_name():
    assert library_pattern("Gosper Glider Gun") == library_pattern("gosper_gun")
    with pytest.raises(PatternError, match="Did you mean 'glider'"):
        library_pattern("glidr")

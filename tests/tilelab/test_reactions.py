"""Collisions against the published counts for Life, and against a search by brute force."""

from collections import Counter
from itertools import product

import pytest

from tilelab.logic.kit import Kit
from tilelab.reactions import Fleet, Voyage
from tilelife import Board, PatternError, library_pattern, read_pattern
from tilelife.analysis.sandbox import plane_under


def kinds(fleet, collisions):
    outcomes = (fleet.outcome(it[:2], it.time) for it in collisions)
    return Counter("ash" if left.ash else len(left.ships) for left in outcomes)


@pytest.fixture(scope="module")
def fleet():
    return Kit().fleet


def test_two_gliders_collide_as_the_life_lexicon_says():
    glider = library_pattern("glider")
    fleet = Fleet(plane_under(glider.board()), glider.cells)
    by_angle = {True: [], False: []}
    for it in fleet.collisions():
        (a, b), (c, d) = (fleet.courses[voyage.course].shift for voyage in it[:2])
        by_angle[a * c + b * d == 0].append(it)
    assert kinds(fleet, by_angle[True]) == {0: 11, 1: 1, "ash": 38 - 12}
    assert kinds(fleet, by_angle[False]) == {0: 17, 1: 1, "ash": 33 - 18}


def test_the_collisions_on_kagome(fleet):
    assert kinds(fleet, fleet.collisions()) == {0: 37, 1: 6, "ash": 6}
    by_angle = [fleet.meetings(0, course) for course in (1, 2, 3)]
    assert list(map(len, by_angle)) == [27, 43, 40]
    assert kinds(fleet, [it for each in by_angle for it in each]) == {0: 82, 1: 16, "ash": 12}


def test_no_meeting_is_missed(fleet):
    """Two lanes at 60 degrees cross in one way, so a meeting is known by its lag."""
    lags = []
    for lag in range(-20, 21):
        voyages = Voyage(0), Voyage(1, time=lag)
        if fleet.outcome(voyages, -50, 100) != (tuple(map(fleet.plain, voyages)), {}):
            lags.append(lag)
    assert lags == list(range(-13, 14))
    assert sorted(it.second.time + 4 * (it.second.j) for it in fleet.meetings(0, 1)) == lags


@pytest.mark.parametrize(
    "rle", ["x = 2, y = 2, rule = B2/S/C3\n2A$2B!", "x = 4, y = 2, rule = B2/S\nb2o$o2bo!"]
)
def test_other_rules_ships_meet_just_when_running_them_shows_it(rle):
    """They move a cell in each generation, so two rows of starts hold each meeting once."""
    ship = read_pattern(rle)
    fleet = Fleet(plane_under(ship.board()), ship.cells)
    assert [course.shift for course in fleet.courses[:2]] == [(0, 1), (0, -1)]
    hits = 0
    for i, j in product(range(-9, 10), (0, 1)):
        voyages = Voyage(0), Voyage(1, i, j)
        run = fleet.sandbox.phases(fleet.cells(voyages, -8), 17)
        hits += run != [fleet.cells(voyages, time) for time in range(-8, 9)]
    assert len(fleet.meetings(0, 1)) == hits > 10


def test_the_crossings_of_streams_of_period_13_at_60_degrees(fleet):
    """Two of them let one ship in six through, as the kit's gun does."""
    flows = Counter(tuple(fleet.outflow(it, 13).values()) for it in fleet.meetings(0, 1))
    assert flows == {(): 21, (30,): 4, (5,): 2}


@pytest.mark.parametrize("tiles", [[(0, 0, 0)], list(product((0, 1), (0, 1), [0]))])
def test_what_is_not_a_ship_is_refused(tiles):
    with pytest.raises(PatternError, match="not a ship"):
        Fleet(plane_under(Board("square")), dict.fromkeys(tiles, 1))

"""The tables of lags, held to the reference engine."""

from itertools import product

import pytest

from tilelab.logic.fittings import Fittings
from tilelab.logic.kit import PERIOD
from tilelab.logic.lanes import CANCELLING, INPUT_TIMES, MEETING_ROOM, PASSING, TAPPING, Lane

FITTINGS = Fittings()
FLEET, SANDBOX = FITTINGS.fleet, FITTINGS.fleet.sandbox


def ships(turn, lag, course=0):
    """The first reaches the crossing in generation 0, and the other as near to that as it can."""
    other = FITTINGS.flight(Lane((course + turn) % 6, 0, 0, 0)).moved(time=(lag + 39) % PERIOD - 39)
    return FITTINGS.flight(Lane(course, 0, 0, 0)), other


@pytest.mark.parametrize("turn", CANCELLING)
def test_ships_meet_as_listed_and_keep_to_their_room(turn):
    for course, lag in product(range(6), CANCELLING[turn] | TAPPING[turn]):
        pair = ships(turn, lag, course)
        touched = set()
        for time, cells in enumerate(SANDBOX.phases(FLEET.cells(pair, -36), 73), -36):
            touched |= cells.keys() - FLEET.cells(pair, time).keys()
        assert cells == (FLEET.cells(pair[:1], time) if lag in TAPPING[turn] else {}), lag
        assert {(i, j) for i, j, _ in SANDBOX.near(touched)} <= MEETING_ROOM, (course, lag)


@pytest.mark.parametrize("turn", [1, 2])
def test_passing_ships_never_have_a_neighbour_in_common(turn):
    for lag in PASSING[turn]:
        for time in range(-40, 40):
            one, other = (SANDBOX.near(FLEET.cells([it], time)) for it in ships(turn, lag))
            assert one.isdisjoint(other), lag


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("course", [1, 2])
def test_no_ship_is_near_a_switch_as_a_period_begins(course, mirrored):
    for time in INPUT_TIMES:
        lane = Lane(course, 0, 0, time, gun_mirrored=mirrored)
        ship = FITTINGS.flight(lane)
        flying = FLEET.cells([ship, ship.moved(time=-PERIOD)]).keys() | FITTINGS.gun(lane)
        assert SANDBOX.near(flying).isdisjoint(SANDBOX.near(FITTINGS.switch(lane)))

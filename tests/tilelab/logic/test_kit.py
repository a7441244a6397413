"""The kit's parts, on the reference engine."""

from itertools import product

import pytest

from tilelab.logic.kit import PERIOD, REFLECTED, Kit
from tilelab.reactions import Voyage

POSES = list(product(range(6), (False, True)))


@pytest.fixture(scope="module")
def kit():
    return Kit()


def after(kit, tiles, generations):
    return set(kit.fleet.sandbox.phases(dict.fromkeys(tiles, 1), generations + 1)[-1])


@pytest.mark.parametrize(("course", "mirrored"), POSES)
def test_a_gun_is_back_after_one_period_with_one_ship(kit, course, mirrored):
    for time in (1, 2, 3 + 11 * course, PERIOD):
        stream = Voyage(course, 5, -2, time)
        gun = kit.gun(stream, mirrored)
        assert after(kit, gun, PERIOD) == gun | kit.fleet.cells([stream], PERIOD).keys()


@pytest.mark.parametrize(("course", "mirrored"), POSES)
def test_an_eater_is_still_and_takes_a_ship(kit, course, mirrored):
    stream = Voyage(course, 5, -2, 7)
    eater = kit.eater(stream, mirrored)
    assert after(kit, eater, 1) == eater
    assert after(kit, eater | kit.fleet.cells([stream]).keys(), 7 + 12) == eater


@pytest.mark.parametrize(("course", "mirrored"), POSES)
def test_a_reflector_turns_a_ship_and_is_back(kit, course, mirrored):
    stream = Voyage(course, 5, -2, 20 + course)
    reflector, turned = kit.reflector(stream, mirrored), kit.beside(stream, REFLECTED, mirrored)
    assert turned.course == (course + (2 if mirrored else -2)) % 6
    later = after(kit, reflector | kit.fleet.cells([stream]).keys(), PERIOD)
    assert later == reflector | kit.fleet.cells([turned], PERIOD).keys()


def test_what_comes_of_each_lag_at_60_degrees(kit):
    for lag in range(20):
        early, late = Voyage(0), kit.fleet.plain(Voyage(1, time=lag))
        ships, ash = kit.fleet.outcome([early, late], -40, 120)
        assert bool(ash) == (lag in (11, 13))
        if lag in (3, 12):
            assert [ship.course for ship in ships] == [5]
        elif not ash:
            assert ships == ((early, late) if lag >= 14 else (early,) if lag == 10 else ())

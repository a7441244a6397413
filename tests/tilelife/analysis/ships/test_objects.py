import random

import pytest

from tilelife import Rule, parse_rule, tiling
from tilelife.analysis.cycles import find_cycle
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.separation import clusters, objects_in
from tilelife.analysis.ships.finder import Finder
from tilelife.analysis.ships.ship import Ship
from tilelife.analysis.ships.zoo import finds_on
from tilelife.editing import transformed, translated
from tilelife.patterns import library_pattern
from tilelife.tilings.symmetry import symmetries

LIFE = PlaneSandbox(tiling("square"), parse_rule("B3/S23"))


def classic(name):
    return library_pattern(name).cells


def recorded(name, rule):
    return next(find.ship for find in finds_on(name) if find.ship.rule == rule)


@pytest.mark.parametrize(("name", "rule"), [("4.4.4.4", "B3/S23"), ("V3.3.4.3.4", "B346/S23")])
def test_a_ship_has_one_name_in_every_phase_place_and_orientation(name, rule):
    ship = recorded(name, rule)
    sandbox, cells = ship.world, ship.form.states
    for number, symmetry in enumerate(symmetries(sandbox.tiling)):
        cells = sandbox.step(cells)
        moved = translated(transformed(cells, symmetry), (number, -7))
        assert Form.least(sandbox, find_cycle(sandbox, moved)) == ship.form


@pytest.mark.parametrize("lag", range(4))
def test_gliders_side_by_side_are_split(lag):
    first = second = classic("glider")
    for _ in range(lag):
        second = LIFE.step(second)
    pairs = [first | translated(second, (di, dj)) for di in range(4, 7) for dj in range(-6, 7)]
    flying = [p for p in pairs if (c := find_cycle(LIFE, p, 4)) and any(c.shift) and len(p) == 10]
    assert flying
    for pair in flying:
        assert [len(cycle.phases[0]) for cycle in objects_in(LIFE, pair)] == [5, 5]


@pytest.mark.parametrize("name", ["lwss", "mwss", "hwss", "pulsar", "beacon", "pentadecathlon"])
def test_an_object_in_several_pieces_stays_whole(name):
    assert len(objects_in(LIFE, classic(name))) == 1


def test_a_spark_that_has_left_its_ship_is_not_an_object():
    sandbox = PlaneSandbox(tiling("4.8.8"), parse_rule("4:B23/S1;8:B2/S3"), reading="per-shape")
    tiles = [(0, 0, 0), (0, 2, 1), (1, 2, 0), (1, 2, 1), (2, -1, 0), (2, 2, 1), (3, 2, 1)]
    phases = find_cycle(sandbox, dict.fromkeys(tiles, 1)).phases
    assert any(len(clusters(sandbox, phase, 8)) > 1 for phase in phases)
    assert [len(objects_in(sandbox, phase)) for phase in phases] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("name", "rule", "least", "greatest"),
    [
        ("4.4.4.4", "B3/S23", "B3/S23", "B3678/S0235678"),
        # As JETCARP gives it.
        ("3.4.6.4", "B3/S235", "B3/S235", "B3,9,10,11,12/S2,3,5,7,8,9,10,11,12"),
    ],
)
def test_published_ranges_of_rules(name, rule, least, greatest):
    ship = recorded(name, rule)
    ship = Ship.of(ship.world, find_cycle(ship.world, ship.form.states))
    assert (ship.least_rule, ship.greatest_rule) == (least, greatest)


@pytest.mark.parametrize("find", random.Random(1).sample(finds_on("3.6.3.6"), 8), ids=lambda _: "")
def test_a_ship_flies_unchanged_in_just_the_rules_of_its_range(find):
    ship, cells = find.ship, find.ship.form.states
    sandbox, usual = ship.world, find_cycle(ship.world, cells)
    rule = sandbox.rule
    for count in range(1, max(sandbox.degrees) + 1):
        for birth, survival in (({count}, set()), (set(), {count})):
            if rule.per_shape:
                was = rule.per_shape[6]
                other = Rule(per_shape={**rule.per_shape, 6: (was[0] ^ birth, was[1] ^ survival)})
            else:
                other = Rule(rule.birth ^ birth, rule.survival ^ survival)
            cycle = find_cycle(
                PlaneSandbox(sandbox.tiling, other, ship.neighbours, ship.reading),
                cells,
                ship.form.period,
            )
            assert (cycle == usual) == ship.flies_in(other)


@pytest.mark.parametrize(
    ("name", "rule", "period"),
    [("square", "B3/S23", 4), ("cairo", "B346/S23", 48), ("3.3.4.3.4", "B3/S23", 8)],
)
def test_the_small_finder_finds_published_gliders(name, rule, period):
    finder = Finder(PlaneSandbox(tiling(name), parse_rule(rule)))
    ship = next(ship for ship in finder.steps() if ship or finder.soups > 5000)
    assert ship.form.period == period

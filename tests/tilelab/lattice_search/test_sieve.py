from itertools import islice

import numpy as np
import pytest
from numba import njit

from support.plain_search import one_at_a_time
from tilelab.lattice_search.arena import Arena, Terrain
from tilelab.lattice_search.soups import is_plain, small_soups
from tilelab.lattice_search.stepping import step
from tilelab.lattice_search.trials import run_trials
from tilelab.search.sweeps import per_shape_rules, rule_count, simplest_rules
from tilelife import Rule, parse_rule, tiling
from tilelife.analysis.objects import at_origin
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.tilings.symmetry import symmetries


def cells_of(soups, number):
    return frozenset(
        map(tuple, soups.tiles[soups.start[number] : soups.start[number + 1]].tolist())
    )


@pytest.mark.parametrize(
    ("name", "neighbours", "reading", "reach"),
    [
        ("3.4.6.4", "corner", "normalized", 1),
        ("V3.12.12", "corner", "absolute", 1),
        ("k2-003", "edge", "absolute", 1),
        ("square", "corner", "absolute", 2),
    ],
)
def test_a_step_of_many_rules_matches_the_reference_engine(name, neighbours, reading, reach):
    ground = Terrain(tiling(name), neighbours, reach)
    arena, random = Arena(ground, ground.radius(20)), np.random.default_rng(1)
    tiles = list(map(tuple, arena.graph.tiles.tolist()))
    counts = np.arange(max(ground.degrees) + 1)
    bench, lanes = arena.bench(), [0, 63, 64, 300, 511]
    expected = []
    for lane, density in zip(lanes, (0.1, 0.3, 0.5, 0.8, 1), strict=True):
        birth, survival = (
            frozenset(counts[random.random(len(counts)) < 0.5].tolist()) for _ in "BS"
        )
        rule = Rule(birth - {0}, survival, reach=reach)
        live = random.random(len(tiles)) < density
        bit = np.uint64(lane % 64)
        bench.tables[:, lane // 64] |= ground.tables([rule], reading)[0].astype(np.uint64) << bit
        bench.even[:-1, lane // 64] |= live.astype(np.uint64) << bit
        cells = {tiles[k]: 1 for k in np.flatnonzero(live)}
        expected.append(
            PlaneSandbox(ground.tiling, rule, neighbours, reading).step(cells).keys() & set(tiles)
        )

    step_once(arena.graph, bench.tables, bench.even, bench.odd, bench.awake_until)
    for lane, cells in zip(lanes, expected, strict=True):
        live = bench.odd[:-1, lane // 64] >> np.uint64(lane % 64) & np.uint64(1)
        assert {tiles[k] for k in np.flatnonzero(live)} == cells


@njit
def step_once(graph, tables, now, then, awake_until):
    step(graph, tables, now, then, awake_until, 0)


@pytest.mark.parametrize("name", ["square", "kagome"])
def test_the_sieve_agrees_with_one_soup_at_a_time(name):
    ground = Terrain(tiling(name), "corner")
    tables = ground.tables(list(islice(simplest_rules(max(ground.degrees)), 120)), "absolute")
    sliced = run_trials(ground, tables, 5, np.arange(24))
    plain = run_trials(ground, tables, 5, np.arange(24), sift=one_at_a_time)
    assert sliced.sightings
    assert sliced.sightings == plain.sightings
    assert sliced.large == plain.large
    assert np.array_equal(sliced.fate, plain.fate)


def test_a_soup_depends_on_its_seed_and_number_alone():
    ground = Terrain(tiling("3.4.6.4"), "corner")
    many = small_soups(ground, 7, np.arange(40))
    assert cells_of(small_soups(ground, 7, np.array([33])), 0) == cells_of(many, 33)
    assert cells_of(small_soups(ground, 8, np.array([33])), 0) != cells_of(many, 33)


@pytest.mark.parametrize("name", ["square", "cairo", "3.3.3.3.6"])
def test_odd_soups_are_symmetric_and_plain_ones_are_not(name):
    home, numbers = tiling(name), np.arange(60)
    soups = small_soups(Terrain(home, "corner"), 1, numbers)
    for number, plain in zip(numbers, is_plain(numbers), strict=True):
        if len(cells := cells_of(soups, number)) > 12:
            images = [at_origin(dict.fromkeys(map(s.apply, cells))) for s in symmetries(home)[1:]]
            assert (at_origin(dict.fromkeys(cells)) in images) != plain


def test_a_sweep_takes_every_rule_without_b0_or_b1_once_and_simplest_first():
    rules = list(simplest_rules(6))
    assert len(set(rules)) == len(rules) == rule_count(6) == 2**5 * 2**7
    assert not any(rule.birth & {0, 1} for rule in rules)
    assert rules.index(parse_rule("B3/S23")) < rules.index(parse_rule("B36/S23"))
    assert list(simplest_rules(6, 1000)) == rules[1000:]


def test_a_sample_of_per_shape_rules_can_be_taken_up_anywhere():
    degrees = {sides: degree for degree, sides in Terrain(tiling("3.4.6.4"), "corner").kinds}
    rules = list(islice(per_shape_rules(degrees, 1), 20))
    assert next(per_shape_rules(degrees, 1, 13)) == rules[13]
    assert all(set(rule.per_shape) == {3, 4, 6} for rule in rules)

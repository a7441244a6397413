"""A board has settled only if nothing on it will ever meet again."""

import random
from math import lcm

import pytest

import tilelife
from tilelife import Board, read_pattern
from tilelife.analysis.census.soups import Recipe, SoupKitchen, soup_size_for
from tilelife.analysis.census.symmetric import orbits_in, symmetric_soup
from tilelife.analysis.work import finished
from tilelife.editing import transformed, translated
from tilelife.errors import PatternError
from tilelife.patterns import library_pattern
from tilelife.tilings.symmetry import symmetries

BLOCK, GLIDER = "xs4_33", "xq4_153"


def laid(*placed, **options):
    board = Board("square", **options)
    for name, at in placed:
        board.set_cells(translated(library_pattern(name).cells, at))
    return board


def foretold(sandbox, ash, time):
    """The objects, each laid down and advanced alone. A source has run for whole periods."""
    tiles = []
    for seen, i, j in ash.places:
        parts = [seen.cycle.at(sandbox, time)] if seen.cycle else []
        if seen.source:
            head, period, (di, dj), products, made = seen.source
            laps = time // period
            parts = [translated(head, (laps * di, laps * dj))]
            parts += [each.at(sandbox, time) for each in made]
            parts += [
                translated(each.at(sandbox, time - (n + 1) * period), (n * di, n * dj))
                for each in products
                for n in range(laps)
            ]
        tiles += [tile for part in parts for tile in sandbox.moved(part, (i, j)).items()]
    return tiles


@pytest.mark.parametrize(
    ("tiling", "rule", "options", "seeds"),
    [
        # The last of these makes a switch engine.
        ("square", "B3/S23", {}, [*range(25), 10_000_263]),
        ("cairo", "B346/S23", {}, range(12)),
        ("3.6.3.6", "B3/S23", {}, range(12)),
        # A ship or a puffer skims a trail. In the last three, something still strikes it.
        ("3.6.3.6", "B3/S23", {}, [1512, 1529, 1571, 1653, 1750, 1605, 1681, 2441]),
        ("square", "B34/S12/C3", {}, range(6)),
        ("square", "R2,C2,S6-9,B7-8", {}, range(6)),
        ("square", "B3/S23", {"surface": "torus", "size": (61, 60)}, range(6)),
        ("square", "B3/S23", {"surface": "klein", "size": (60, 50)}, range(6)),
        ("square", "B3/S23", {"surface": "cylinder", "size": 40}, range(6)),
        ("square", "B3/S23", {"surface": "mobius", "size": 40}, range(6)),
    ],
)
def test_far_past_the_verdict_the_objects_are_all_that_is_there(tiling, rule, options, seeds):
    board, settled = Board(tiling, rule, **options), 0
    size = (10, 10) if options else soup_size_for(board)
    kitchen = SoupKitchen(board.copy(), Recipe(0.5, size))
    for seed in seeds:
        if not (ash := finished(kitchen.ash(seed))).settled:
            continue
        settled += 1
        lap = lcm(*(seen.source.period for seen, _, _ in ash.places if seen.source))
        time = lap * (random.Random(seed).randrange(5000, 6000) // lap)
        board.fill_soup(0.5, seed, size)
        board.step(ash.generation + time)
        tiles = foretold(kitchen.surveyor.sandbox, ash, time)
        placed = [(board.space.canonical(tile), state) for tile, state in tiles]
        assert sorted(placed) == sorted(board.cells().items()), seed
    assert settled > len(seeds) / 2


def test_a_ship_that_sheds_sparks_does_not_keep_a_soup_from_settling():
    kitchen = SoupKitchen(Board("square"), Recipe(0.5, (16, 16)))
    ash = finished(kitchen.ash(10_002_028))
    assert ash.settled
    assert "xq4_6frc" in {it.code for it in ash.objects}


def test_a_soup_that_explodes_is_given_up_early():
    board = Board("3.6.3.6")
    ash = finished(SoupKitchen(board.copy(), Recipe(0.5, (9, 9))).ash(10_000_007))
    assert (ash.settled, ash.generation < 700) == (False, True)


def test_what_was_seen_before_changes_no_result(monkeypatch):
    def results(seeds):
        kitchen = SoupKitchen(Board("3.6.3.6"), Recipe(0.5, (9, 9)))
        return {seed: finished(kitchen.ash(seed))[:4] for seed in seeds}

    remembering = results(range(20))
    monkeypatch.setattr("tilelife.analysis.census.sightings._MOST_REMEMBERED", 1000)
    assert remembering == results(reversed(range(20)))


def test_a_soup_leaves_the_same_in_the_kernel_as_on_a_board():
    board = Board("square", "B36/S23")
    kitchen = SoupKitchen(board.copy(), Recipe(0.4, (30, 7)))
    for seed in range(5):
        board.fill_soup(0.4, seed, (30, 7))
        expected = [it.name for it in tilelife.census(board).objects for _ in range(it.count)]
        assert sorted(it.code for it in finished(kitchen.ash(seed)).objects) == sorted(expected)


@pytest.mark.parametrize("side", [4, 6])
def test_blocks_one_cell_apart_are_blocks(side):
    board = laid(*(("block", (3 * i, 3 * j)) for i in range(side) for j in range(side)))
    assert tilelife.census(board).counts == {BLOCK: side**2}


@pytest.mark.parametrize(("start", "away"), [(0, 8000), (2**60, 300)])
def test_a_glider_is_followed_to_a_block_however_far(start, away):
    found = tilelife.census(laid(("glider", (start, 0)), ("block", (start + away, -away))))
    assert (found.settled, found.counts) == (True, {})


def test_a_meeting_past_the_limit_is_not_settled_and_a_block_is():
    found = tilelife.census(laid(("glider", (0, 0)), ("block", (100, -100))), 300)
    assert (found.settled, found.generation, found.counts) == (False, 300, {BLOCK: 1, GLIDER: 1})
    found = tilelife.census(laid(("block", (0, 0))), 50)
    assert (found.settled, found.counts) == (True, {BLOCK: 1})


def test_a_glider_on_a_torus_is_followed_until_it_has_been_everywhere():
    board = laid(("glider", (0, 0)), ("block", (45, 3)), surface="torus", size=(101, 100))
    found = tilelife.census(board)
    board.step(100_000)
    assert found.settled
    assert found.counts == tilelife.census(board).counts != {BLOCK: 1, GLIDER: 1}


def test_a_gun_whose_stream_is_eaten_far_away_is_an_oscillator():
    gun, eater = library_pattern("gosper-gun").cells, library_pattern("eater").cells
    board = Board("square")

    def eats(cells):
        board.clear()
        board.set_cells(gun | cells)
        board.step(300)
        before = board.snapshot()
        board.step(30)
        return board.snapshot() == before

    turned = [transformed(eater, turn) for turn in symmetries(board.tiling)]
    near = next(filter(eats, (translated(it, (i, -30)) for i in range(35, 55) for it in turned)))
    board.clear()
    board.set_cells(gun | translated(near, (1500, -1500)))
    found = tilelife.census(board)
    assert [(it.kind, it.period, it.count) for it in found.objects] == [("oscillator", 30, 1)]
    assert found.settled


def test_a_traveller_on_an_endless_tiling_is_named_and_ends_the_run():
    found = tilelife.census(library_pattern("heptagrid-glider").board())
    assert [(it.kind, it.count) for it in found.objects] == [("traveller", 1)]
    assert (found.settled, found.generation < 2000) == (True, True)
    assert read_pattern(found.objects[0].full_name).board().population == found.objects[0].tiles


def test_under_a_history_rule_only_the_live_tiles_count():
    plain = tilelife.census(laid(("r-pentomino", (0, 0)))).counts
    assert tilelife.census(laid(("r-pentomino", (0, 0)), rule="LifeHistory")).counts == plain
    walled = laid(("glider", (0, 0)), rule="LifeHistory")
    walled.set_cells({(i, -60, 0): 6 for i in range(50, 70)})
    assert GLIDER not in tilelife.census(walled).counts


@pytest.mark.parametrize(
    ("tiling", "name", "order", "alone"),
    [
        ("square", "C2_1", 2, 1),
        ("square", "c2_4", 2, 0),
        ("square", "D2_+2", 2, 0),
        ("square", "D2_+1", 2, 6),
        ("square", "D8_1", 8, 1),
        ("square", "D4_x4", 4, 0),
        ("3.6.3.6", "D12", 12, 1),
        ("cairo", "C4", 4, 0),
    ],
)
def test_a_symmetric_soup_keeps_its_symmetry(tiling, name, order, alone):
    board = Board(tiling)
    orbits = orbits_in(board.tiling, name, (6, 6))
    sizes = list(map(len, orbits))
    assert (max(sizes), sizes.count(1)) == (order, alone)
    board.set_cells(symmetric_soup(orbits, 0.5, 3, 1))
    board.step(5)
    assert board.population
    for orbit in orbits_in(board.tiling, name, (20, 20)):
        assert len(set(map(board.state, orbit))) == 1


def test_a_symmetry_that_the_tiling_lacks_is_refused():
    with pytest.raises(PatternError, match="Choose from C1, C2, C4, D2, D4, D8"):
        orbits_in(Board("square").tiling, "C3", (6, 6))

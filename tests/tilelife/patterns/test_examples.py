"""The gliders and oscillators that the essay shows."""

import random
from collections import Counter

import pytest

from tilelife import Board, patch
from tilelife.analysis.identify import identify
from tilelife.patterns import read_pattern, write_rle
from tilelife.patterns.examples import EXAMPLES
from tilelife.spaces.patches.ribbons import crossings


def flight(board, limit=200):
    """Each generation's tiles, until the rim is reached."""
    phases = [board.cells()]
    while not board.field.rim_reached and len(phases) < limit:
        board.step()
        phases.append(board.cells())
    return phases


def shared_side(ground, one, other):
    a, b = (p for p in ground.corners(one) if any(abs(p - q) < 1e-6 for q in ground.corners(other)))
    return b - a


def test_gouchers_glider_follows_a_ribbon_a_tile_every_two_steps():
    board = EXAMPLES["goucher-glider"].board()
    ground = board.tiling
    pairs = [{state: tile for tile, state in cells.items()} for cells in flight(board)[:-1:2]]
    assert len(pairs) > 40
    assert all(pair.keys() == {1, 2} for pair in pairs)
    assert [pair[2] for pair in pairs[1:]] == [pair[1] for pair in pairs[:-1]]
    first, *others = (shared_side(ground, pair[1], pair[2]) for pair in pairs)
    assert all(abs((side / first).imag) < 1e-6 for side in others)


def test_gouchers_glider_loops_on_kites_and_darts():
    periods = set()
    for level, head, tail in [(6, 2, 11), (6, 537, 176), (6, 5, 7), (7, 2, 475)]:
        board = Board(patch("penrose-kite-dart", level), "Goucher")
        board.set_cells({head: 1, tail: 2})
        phases = flight(board, 202)
        periods.add(phases.index(phases[0], 1))
    assert periods == {20, 40, 160, 200}


@pytest.mark.parametrize(("key", "gliders"), [("hat-glider", 1), ("spectre-gliders", 2)])
def test_edmonds_gliders_cross_their_patches(key, gliders):
    board = EXAMPLES[key].board()
    phases, centres = flight(board), board.tiling.geometry.centres
    assert board.field.rim_reached
    assert max(map(len, phases)) <= 16
    ends = [centres[tile] - centres[next(iter(phases[0]))] for tile in phases[-1]]
    assert min(map(abs, ends)) > 60
    assert max(abs(end - ends[0]) for end in ends) > 60 if gliders == 2 else len(ends) <= 8


def test_life_on_ribbons_is_life_on_squares():
    rhombs = patch("penrose-rhomb", 7)
    rhomb_at = crossings(rhombs.geometry, rhombs.contacts)
    draw = random.Random(4)
    soup = [(i, j) for i in range(-3, 3) for j in range(-3, 3) if draw.random() < 0.5]
    ribbons, squares = Board(patch("penrose-ribbons", 7)), Board("square")
    ribbons.set_cells(rhomb_at[cell] for cell in soup)
    squares.set_cells((i, j, 0) for i, j in soup)
    while not ribbons.field.rim_reached and ribbons.generation < 40:
        ribbons.step()
        squares.step()
        assert set(ribbons.cells()) == {rhomb_at[i, j] for i, j, _ in squares.cells()}
    assert ribbons.generation >= 10
    assert ribbons.population


def test_crossings_are_numbered_along_real_ribbons():
    """Walking out through opposite sides, from one crossing, leads to the next by number."""
    ground = patch("penrose-rhomb", 6)
    rhomb_at = crossings(ground.geometry, ground.contacts)
    place_of = {tile: place for place, tile in rhomb_at.items()}
    for start in [rhomb_at[i, j] for i in range(-2, 3) for j in range(-2, 3)]:
        reached = set()
        for tile in ground.edge[start]:
            before, side = start, shared_side(ground, start, tile)
            while tile not in place_of:
                (after,) = (
                    other
                    for other in ground.edge[tile]
                    if other != before
                    and abs((shared_side(ground, tile, other) / side).imag) < 1e-6
                )
                before, tile = tile, after
            reached.add(place_of[tile])
        i, j = place_of[start]
        assert reached == {(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)}


def test_conways_glider_flies_on_the_ribbons():
    phases = flight(EXAMPLES["ribbon-glider"].board())
    assert Counter(map(len, phases)) == {5: 42}
    assert not phases[0].keys() & phases[-1].keys()


def test_the_heptagrid_glider_has_period_four():
    board = EXAMPLES["heptagrid-glider"].board()
    phases, touching = flight(board), board.tiling.corner

    def form(cells):
        return sorted(Counter(other for tile in cells for other in touching[tile]).values())

    forms = list(map(form, phases[:-1]))
    assert len(forms) == 19
    assert forms[4:] == forms[:-4]
    assert forms[2:] != forms[:-2]
    assert not phases[0].keys() & phases[-1].keys()


@pytest.mark.parametrize("key", [key for key in EXAMPLES if "oscillator" in key or "loop" in key])
def test_periods_are_as_described(key):
    assert f" {identify(EXAMPLES[key].board()).period} generations" in EXAMPLES[key].comments[0]


@pytest.mark.parametrize("key", EXAMPLES)
def test_a_sight_survives_being_saved(key):
    assert read_pattern(write_rle(EXAMPLES[key])) == EXAMPLES[key]

"""Moving, turning, reflecting and advancing a pattern."""

import random
from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import dist

import pytest

import tilelife
from tilelife import Board, Pattern, SurfaceError, TileLifeError, TilingError, library_pattern
from tilelife.tilings import catalogue_ids, uniform_tilings
from tilelife.tilings.geometry import cross, minus
from tilelife.tilings.symmetry import allowed_surfaces, symmetries

TILINGS = [each.id for each in uniform_tilings()] + random.Random(1).sample(catalogue_ids(), 20)
MOVES = (lambda it: it.moved(2, -3), Pattern.turned, Pattern.reflected)


def soup(tiling, *surface, **options):
    board = Board(tilelife.tiling(tiling), "B23/S34/C3", *surface, **options)
    board.fill_soup(0.4, seed=7, size=None if board.space.is_closed else 3)
    return Pattern.from_board(board)


def images(pattern):
    """Each move that its board allows."""
    for move in MOVES:
        try:
            yield move, move(pattern)
        except (TilingError, SurfaceError):
            continue


def test_on_squares_they_are_the_moves_of_the_page():
    pattern = Pattern({(2, 1, 0): 1})
    assert pattern.moved(3, -5).cells == {(5, -4, 0): 1}
    assert pattern.turned(1).cells == {(-1, 2, 0): 1}
    assert pattern.turned(-1).cells == {(1, -2, 0): 1}
    assert pattern.reflected().cells == {(-2, 1, 0): 1}
    glider = library_pattern("glider")
    assert glider.advanced(4) == replace(glider.moved(1, -1), generation=4)
    assert glider.advanced(4).advanced(8).generation == 12


@pytest.mark.parametrize("name", TILINGS)
def test_moves_keep_the_shape_and_commute_with_advancing(name):
    pattern, centre = soup(name), tilelife.tiling(name).centre
    later = pattern.advanced(3)
    assert later.cells
    for move, image in images(pattern):
        assert image.advanced(3) == move(later)
        old, new = ([centre(tile) for tile in list(it.cells)[:8]] for it in (pattern, image))
        for pair in combinations(zip(old, new, strict=True), 3):
            (a, x), (b, y), (c, z) = pair
            assert dist(a, b) == pytest.approx(dist(x, y), abs=1e-4)
            sign = -1 if move is Pattern.reflected else 1
            area = cross(minus(y, x), minus(z, x))
            assert cross(minus(b, a), minus(c, a)) == pytest.approx(sign * area, abs=1e-3)
    assert pattern == soup(name)


@pytest.mark.parametrize("name", TILINGS)
def test_a_full_turn_and_two_reflections_change_nothing(name):
    pattern = soup(name)
    order = len({it.matrix for it in symmetries(tilelife.tiling(name)) if not it.flips})
    assert pattern.moved(4, -9).moved(-4, 9) == pattern
    for move, image in images(pattern):
        if move is Pattern.reflected:
            assert image.reflected() == pattern != image
        if move is Pattern.turned:
            assert reduce(Pattern.turned, [1] * order, pattern) == pattern != image
            assert image.turned(2) == pattern.turned(3 - order * 10**30)


@pytest.mark.parametrize("name", ["square", "hexagonal", "3.3.4.3.4", "3.3.3.3.6", "3.6.3.6"])
@pytest.mark.parametrize("size", [(6, 6), (4, 6)])
def test_on_a_surface_a_move_is_a_symmetry_or_is_refused(name, size):
    for surface in allowed_surfaces(tilelife.tiling(name))[1:]:
        pattern = soup(name, surface, size)
        allowed = dict(images(pattern))
        assert surface in ("klein", "mobius") or MOVES[0] in allowed
        for move, image in allowed.items():
            assert image.advanced(4) == move(pattern.advanced(4))


def test_a_square_torus_can_be_turned_and_an_oblong_one_only_by_halves():
    assert soup("square", "torus", (6, 6)).turned(1).turned(3) == soup("square", "torus", (6, 6))
    oblong = soup("square", "torus", (6, 4))
    assert oblong.turned(2).turned(2) == oblong
    with pytest.raises(SurfaceError, match="does not take this torus onto itself"):
        oblong.turned(1)


def test_refusals_name_their_cause():
    with pytest.raises(TilingError, match="chiral"):
        soup("3.3.3.3.6").reflected()
    for move in MOVES:
        with pytest.raises(TilingError, match="needs a periodic tiling, and hat"):
            move(library_pattern("hat-glider"))
    for mistake in (lambda it: it.moved(0.5, 0), lambda it: it.turned("left")):
        with pytest.raises(TileLifeError, match="must be a whole number"):
            mistake(library_pattern("glider"))
    with pytest.raises(TileLifeError, match="backwards"):
        library_pattern("glider").advanced(-1)


def test_advancing_to_the_rim_of_a_patch_is_warned_of():
    glider = library_pattern("hat-glider")
    assert not glider.advanced(200).warnings
    with pytest.warns(UserWarning, match="reached the rim"):
        assert glider.on_level(4).advanced(200).warnings


def test_a_flashing_background_keeps_its_phase():
    pattern = replace(library_pattern("r-pentomino"), rule="B013/S23")
    assert pattern.advanced(3).advanced(2) == pattern.advanced(5)

from itertools import pairwise
from math import dist, hypot

import pytest

from tilelife.errors import SurfaceError
from tilelife.spaces.surfaces.embedding import embed
from tilelife.spaces.surfaces.gluing import surface
from tilelife.spaces.surfaces.piece import sheet
from tilelife.tilings import tiling

SHAPES = [
    ("cylinder", "cylinder"),
    ("mobius", "mobius"),
    ("torus", "torus"),
    ("klein", "bottle"),
    ("klein", "bagel"),
]
COLUMNS, ROWS = 48, 24
every_shape = pytest.mark.parametrize(("name", "shape"), SHAPES)
every_size = pytest.mark.parametrize("size", [(20, 3), (5, 5), (2, 9)])


def world(piece, column, row):
    s, t = column / COLUMNS, row / ROWS
    return tuple(o + s * a + t * c for o, a, c in zip(*piece[1:], strict=True))


@every_shape
@every_size
def test_points_that_meet_in_space_are_the_points_that_are_glued(name, shape, size):
    plane = tiling("3.4.6.4")
    space = surface(plane, name, size)
    piece = sheet(space, shape)
    grid = embed(piece, 1, COLUMNS, ROWS)
    flip = -1 if space.sheets == 2 else 1
    pairs = [((0, r), (COLUMNS, r if flip == 1 else ROWS - r), flip) for r in range(ROWS + 1)]
    if space.size[1]:
        pairs += [((c, 0), (c, ROWS), 1) for c in range(COLUMNS + 1)]
    for (c, r), (other_c, other_r), way in pairs:
        assert dist(grid[c][r], grid[other_c][other_r]) < 1e-7
        here = plane.tile_at(world(piece, c + 0.0137, r + 0.0071))
        there = plane.tile_at(world(piece, other_c + 0.0137, other_r + 0.0071 * way))
        assert space.canonical(here) == space.canonical(there)


@every_shape
@every_size
def test_before_it_is_rolled_the_sheet_is_the_flat_board(name, shape, size):
    piece = sheet(surface(tiling("6.6.6"), name, size), shape)
    grid = embed(piece, 0, COLUMNS, ROWS)
    scale = dist(grid[0][0], grid[-1][0]) / hypot(*piece.along)
    middle = world(piece, COLUMNS / 2, ROWS / 2)
    for c, r in [(0, 0), (COLUMNS, 0), (0, ROWS), (7, 5)]:
        x, y = world(piece, c, r)
        flat = (x - middle[0]) * scale, (y - middle[1]) * scale, 0
        assert grid[c][r] == pytest.approx(flat, abs=1e-9)


@pytest.mark.parametrize("roll", [0.3, 1])
def test_the_cylinder_keeps_lengths_and_angles(roll):
    piece = sheet(surface(tiling("6.6.6"), "cylinder", 10), rows=(-3, 20))
    grid = embed(piece, roll, COLUMNS, ROWS)
    scales = [
        dist(grid[c][r], grid[c + dc][r + dr]) / dist(world(piece, 0, 0), world(piece, dc, dr))
        for c in range(COLUMNS)
        for r in range(ROWS)
        for dc, dr in [(1, 0), (0, 1), (1, 1)]
    ]
    # A chord is this much shorter than its arc.
    assert max(scales) / min(scales) < 1.001


@every_shape
def test_rolling_never_jumps(name, shape):
    piece = sheet(surface(tiling("square"), name, (30, 12)), shape)
    grids = [embed(piece, step / 100, 12, 8) for step in range(101)]
    for before, after in pairwise(grids):
        assert max(max(map(dist, *lines)) for lines in zip(before, after, strict=True)) < 0.2


def test_a_strip_takes_in_the_rows_asked_for():
    cylinder = sheet(surface(tiling("square"), "cylinder", 10), rows=(20, 50))
    assert (cylinder.origin, cylinder.across) == (pytest.approx((0, 20)), pytest.approx((0, 30)))
    band = sheet(surface(tiling("square"), "mobius", 10), rows=(2, 5))
    assert (band.origin, band.across) == (pytest.approx((0, -5)), pytest.approx((0, 10)))


def test_a_shape_must_suit_its_surface():
    with pytest.raises(SurfaceError, match="'bottle' or 'bagel'"):
        sheet(surface(tiling("square"), "klein", 4), "torus")
    with pytest.raises(SurfaceError, match="nothing to glue"):
        sheet(surface(tiling("square")))

"""Patches against published counts, and against their own polygons."""

import cmath
import math
import random
from collections import Counter, defaultdict
from itertools import accumulate, combinations

import pytest

from tilelife import patch
from tilelife.errors import LimitError, TilingError
from tilelife.resolver import Resolver
from tilelife.spaces.patches import tables
from tilelife.spaces.patches.geometry import carry, geodesic
from tilelife.spaces.patches.kinds import FEATURED, kind_of, search
from tilelife.spaces.patches.making import make
from tilelife.tilings.geometry import area, contains

FLAT = [("penrose-rhomb", 5), ("penrose-kite-dart", 5), ("robinson", 4), ("hat", 3), ("spectre", 3)]
CURVED = [("{7,3}", 4), ("{5,4}", 3), ("{3,9}", 2), ("{4,5}", 3), ("{3,7}", 3)]


def inner(ground):
    return sorted(set(range(ground.count)) - set(ground.rim))


def spot(point):
    # Offset, so that no corner lies where rounding could go either way.
    return round(point.real + 1e-7 * math.pi, 6), round(point.imag + 1e-7 * math.e, 6)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("hat", [4, 25, 169, 1156, 7921]),
        ("spectre", [1, 9, 71, 559, 4401]),
        ("{7,3}", list(accumulate([1, 7, 21, 56, 147, 385]))),
        ("{5,4}", list(accumulate([1, 10, 40, 150, 560]))),
    ],
)
def test_published_counts(name, counts):
    assert [patch(name, level).count for level in range(len(counts))] == counts


def test_the_pentagrid_has_its_published_layers_by_edge():
    ground = patch("{5,4}", 4)
    seen, layer, sizes = {0}, {0}, []
    for _ in range(5):
        sizes.append(len(layer))
        layer = {other for tile in layer for other in ground.edge[tile]} - seen
        seen |= layer
    assert sizes == [1, 5, 15, 40, 105]


@pytest.mark.parametrize("name", FEATURED)
def test_stated_sizes_are_true(name):
    small = [count for count in kind_of(name).counts if count < 2000]
    assert [patch(name, level).count for level in range(len(small))] == small


@pytest.mark.parametrize(
    ("name", "level", "degrees"),
    [
        ("penrose-rhomb", 5, {7, 8, 9, 10, 11}),
        ("penrose-kite-dart", 5, {8, 9, 10}),
        ("hat", 3, {6, 7}),
        ("spectre", 3, {6, 7}),
        ("{7,3}", 4, {7}),
        ("{5,4}", 3, {10}),
        ("{3,9}", 2, {21}),
    ],
)
def test_published_degrees(name, level, degrees):
    ground = patch(name, level)
    assert {len(ground.corner[tile]) for tile in inner(ground)} == degrees


@pytest.mark.parametrize("name", ["penrose-rhomb", "penrose-kite-dart", "robinson"])
def test_penrose_shapes_come_in_the_golden_ratio(name):
    shapes = Counter(patch(name, 6).shapes)
    assert shapes[0] / shapes[1] == pytest.approx((1 + 5**0.5) / 2, rel=0.04)


@pytest.mark.parametrize(("name", "level"), FLAT + CURVED)
def test_exact_neighbours_are_those_of_the_drawn_polygons(name, level):
    ground = patch(name, level)
    meeting = defaultdict(list)
    for tile in range(ground.count):
        for corner in ground.corners(tile):
            meeting[spot(corner)].append(tile)
    shared = Counter(pair for tiles in meeting.values() for pair in combinations(tiles, 2))
    for adjacency, least in ((ground.corner, 1), (ground.edge, 2)):
        pairs = {pair for pair, corners in shared.items() if corners >= least}
        listed = {(tile, other) for tile, each in enumerate(adjacency) for other in each}
        assert listed == pairs | {(b, a) for a, b in pairs}


@pytest.mark.parametrize(("name", "level"), FLAT + CURVED)
def test_there_are_no_gaps_or_overlaps(name, level):
    """Sides cancel in pairs but for one loop, which winds once round each tile."""
    ground = patch(name, level)
    sides = Counter()
    for tile in range(ground.count):
        assert area(ground.polygon(tile)) > 0
        corners = list(map(spot, ground.corners(tile)))
        sides.update(zip(corners, corners[1:] + corners[:1], strict=True))
    assert max(sides.values()) == 1
    rim = [(a, b) for a, b in sides if (b, a) not in sides]
    assert len(rim) == len(ground.open_sides())
    # Euler's formula for a disc: a gap would be one more face.
    assert len({a for a, _ in sides}) - (len(sides) + len(rim)) // 2 + ground.count == 1
    for tile in random.Random(1).sample(inner(ground), 12):
        centre = ground.geometry.centres[tile]
        turns = (cmath.phase((complex(*b) - centre) / (complex(*a) - centre)) for a, b in rim)
        assert sum(turns) == pytest.approx(cmath.tau)


@pytest.mark.parametrize(("name", "level"), CURVED)
def test_hyperbolic_tiles_are_regular_and_meet_q_to_a_corner(name, level):
    ground = patch(name, level)
    for tile in range(ground.count):
        before, corner, after, *_ = ground.corners(tile)
        ratio = carry(before, -corner) / carry(after, -corner)
        assert ratio == pytest.approx(cmath.rect(1, cmath.tau / ground.kind.q))


def test_a_geodesic_is_an_arc_at_right_angles_to_the_circle():
    # The circle about 1 + i of radius 1 is such an arc.
    start, end = (1 + 1j + cmath.rect(1, angle) for angle in (3.3, 4.5))
    path = geodesic(start, end, 7)
    assert [abs(point - 1 - 1j) for point in path] == pytest.approx([1] * 8)
    assert (path[0], path[-1]) == pytest.approx((start, end))


def test_a_patch_seen_from_elsewhere_has_moved_rigidly():
    ground = patch("{5,4}", 2)
    seen = ground.seen_from(0.3, -0.6, 1.1)
    for tile in range(ground.count):
        moved = [carry(z, -0.3 + 0.6j) * cmath.rect(1, 1.1) for z in ground.corners(tile)]
        assert seen.corners(tile) == pytest.approx(moved)


@pytest.mark.parametrize(("name", "level"), FLAT)
def test_the_tile_at_a_point_is_the_one_that_holds_it(name, level):
    ground, draw = patch(name, level), random.Random(2)
    polygons = list(map(ground.polygon, range(ground.count)))
    left, bottom, right, top = ground.bounds
    for _ in range(15):
        point = draw.uniform(left, right), draw.uniform(bottom, top)
        holding = [tile for tile, polygon in enumerate(polygons) if contains(polygon, point)]
        assert [ground.tile_at(point)] == (holding or [None])


def test_the_tile_at_a_point_of_the_disc():
    ground = patch("{7,3}", 3)
    assert all(ground.tile_at(ground.centre(tile)) == tile for tile in range(ground.count))
    assert ground.tile_at((0.999, 0)) is None


@pytest.mark.parametrize(("name", "level"), [("hat", 2), ("penrose-ribbons", 4), ("{7,3}", 4)])
def test_a_table_holds_the_patch(name, level):
    geometry, contacts = make(kind_of(name), level)
    read, read_contacts = tables.read_table(tables.write_table(geometry, contacts))
    assert read.shapes == geometry.shapes
    assert read.centres == pytest.approx(geometry.centres, abs=1e-12)
    assert list(read.turns) == pytest.approx(geometry.turns, abs=1e-12)
    for got, made in zip(read_contacts[:2], contacts[:2], strict=True):
        assert list(map(list, got)) == list(map(list, made))
    assert read_contacts[2:] == contacts[2:]


def test_a_patch_whose_table_a_site_lacks_is_made():
    asked = []

    def read(path):
        asked.append(path)
        raise FileNotFoundError(path)

    page = Resolver(read_site=read)
    assert page.ground("{8,3}", 5).count == kind_of("{8,3}").counts[5]
    assert page.ground("{8,3}", 6).count == kind_of("{8,3}").counts[6]
    assert asked == ["patches/hyperbolic-8-3-6.bin"]


@pytest.mark.parametrize("typed", ["{7,3}", "{ 7, 3 }", "7,3", " Heptagrid "])
def test_names_as_people_type_them(typed):
    assert patch(typed, " 2") == patch("{7,3}", 2)


@pytest.mark.parametrize(
    ("name", "level", "error", "words"),
    [
        ("hat", 7, LimitError, "the highest is 6"),
        ("{7,3}", 10**9, LimitError, "past the limit"),
        ("{99,3}", 1, LimitError, "up to 16"),
        ("hat", -1, TilingError, "whole number"),
        ("{4,4}", 1, TilingError, "4.4.4.4"),
        ("{5,3}", 1, TilingError, "not hyperbolic"),
        ("turtle", 1, TilingError, "Unknown patch"),
    ],
)
def test_refusals(name, level, error, words):
    with pytest.raises(error, match=words):
        patch(name, level)


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("", FEATURED),
        ("Penrose tiling", ["penrose-rhomb", "penrose-kite-dart", "penrose-ribbons"]),
        ("kites and darts", ["penrose-kite-dart"]),
        ("the hat", ["hat"]),
        ("specter", ["spectre"]),
        ("hepta", ["{7,3}"]),
        (" 6, 4", ["{6,4}"]),
        ("{4,4}", []),
        ("cairo", []),
    ],
)
def test_patches_are_found_by_what_people_type(query, ids):
    assert [kind.id for kind in search(query)] == list(ids)

"""Endless tilings against geometry, far from the origin, and against the finite patches."""

import cmath
import math
import pickle
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from random import Random

import pytest

import tilelife
from tilelife.spaces.endless.flat import FURTHEST, EndlessPlane
from tilelife.spaces.endless.hyperbolic import HOME, HyperbolicPlane
from tilelife.spaces.patches.hyperbolic import moved
from tilelife.spaces.patches.kinds import kind_of
from tilelife.tilings.geometry import area, contains, edges

FLAT = ["penrose-rhomb", "penrose-kite-dart", "robinson", "hat", "spectre"]
PHI = (1 + math.sqrt(5)) / 2
SYMBOLS = ["{7,3}", "{5,4}", "{4,5}", "{3,7}", "{3,9}", "{8,3}", "{6,6}", "{16,3}", "{3,16}"]
FAR = [(1e5, 1e5), (-FURTHEST + 99, FURTHEST - 99), (7_654_321.5, -FURTHEST + 99)]


def endless(name):
    return tilelife.patch(name, "endless")


def about(x, y, reach):
    return x - reach, y - reach, x + reach, y + reach


def touching(polygons):
    """For each key, the others that share a corner, with how many they share."""
    meeting, shared = defaultdict(set), defaultdict(Counter)
    for key, polygon in polygons.items():
        for x, y in polygon:
            meeting[round(x * 97.3 + 0.137), round(y * 97.3 + 0.219)].add(key)
    for keys in meeting.values():
        for a, b in combinations(keys, 2):
            shared[a][b] += 1
            shared[b][a] += 1
    return shared


def assert_ring(ring, polygons, tile):
    """Going round the tile's own outline meets its neighbours in the order of the ring."""
    shared = touching(polygons)[tile]
    assert ring == {other: corners > 1 for other, corners in shared.items()}

    def has(other, corner):
        return any(math.dist(corner, own) < 1e-4 for own in polygons[other])

    order = []
    for start, end in edges(polygons[tile]):
        back = cmath.phase(complex(*start) - complex(*end))

        def angle(other, end=end, back=back):
            polygon = polygons[other]
            at = next(k for k, corner in enumerate(polygon) if math.dist(corner, end) < 1e-4)
            leaving = complex(*polygon[(at + 1) % len(polygon)]) - complex(*end)
            return (cmath.phase(leaving) - back + 1e-3) % math.tau

        order += sorted((other for other in shared if has(other, end)), key=angle)
    assert list(ring) == list(dict.fromkeys(order))


@pytest.mark.parametrize("name", FLAT)
@pytest.mark.parametrize("place", FAR)
def test_far_tiles_cover_each_point_once_and_touch_as_their_polygons_do(name, place):
    plane, random = endless(name), Random(1)
    size = plane.tile_size
    polygons = {
        tile: [(x - place[0], y - place[1]) for x, y in plane.polygon(tile)]
        for tile in plane.tiles_in(about(*place, 7 * size))
    }
    assert all(area(polygon) > 0 for polygon in polygons.values())
    for _ in range(40):
        x, y = (random.uniform(-3, 3) * size for _ in "xy")
        holding = [tile for tile, polygon in polygons.items() if contains(polygon, (x, y))]
        assert holding == [plane.tile_at((x + place[0], y + place[1]))]
    for tile in plane.tiles_in(about(*place, 2.5 * size)):
        assert_ring(plane.contacts(tile), polygons, tile)
        assert plane.tile_at((tile[0] / 4, tile[1] / 4)) == tile


@pytest.mark.parametrize(
    ("name", "ratio"),
    [
        ("penrose-rhomb", PHI),
        ("penrose-kite-dart", PHI),
        ("robinson", PHI),
        ("hat", PHI**4),
        ("spectre", 4 + math.sqrt(15)),
    ],
)
def test_shapes_come_in_their_known_ratio_and_no_two_share_a_name(name, ratio):
    plane = endless(name)
    tiles = plane.tiles_in(about(-3e6, 5e6, 50 * plane.tile_size))
    assert len(set(tiles)) == len(tiles)
    covered = sum(area([(x + 3e6, y - 5e6) for x, y in plane.polygon(tile)]) for tile in tiles)
    assert covered == pytest.approx((100 * plane.tile_size) ** 2, rel=0.01)
    shapes = Counter(plane.site(tile).shape for tile in tiles)
    assert shapes[0] / shapes[1] == pytest.approx(ratio, rel=0.03)


@pytest.mark.parametrize(
    ("name", "level"),
    [("penrose-rhomb", 6), ("penrose-kite-dart", 6), ("robinson", 6), ("hat", 4), ("spectre", 4)],
)
def test_a_patch_lies_in_the_middle_with_the_same_neighbours(name, level):
    plane, piece = endless(name), tilelife.patch(name, level)
    names = [plane.tile_centred(centre) for centre in piece.geometry.centres]
    inner = sorted(set(range(piece.count)) - set(piece.rim))
    for tile in inner[::7]:
        assert set(plane.around(names[tile])) == {names[other] for other in piece.corner[tile]}
        assert set(plane.around(names[tile], "edge")) == {names[n] for n in piece.edge[tile]}
    for neighbours in ("corner", "edge"):
        degrees = {len(piece.adjacency(neighbours)[tile]) for tile in inner}
        assert list(map(len, plane.adjacency(neighbours))) == sorted(degrees)


@pytest.mark.parametrize("name", FLAT)
def test_names_do_not_depend_on_the_order_of_making(name):
    places = [(0, 0), (1e5, 1e5), (-40, 3), (1e5 + 9, 1e5)]
    first, second = EndlessPlane(kind_of(name)), pickle.loads(pickle.dumps(endless(name)))
    rings = [first.contacts(first.tile_at(place)) for place in places]
    for place, ring in reversed(list(zip(places, rings, strict=True))):
        tile = next(iter(ring))
        assert first.tile_at(place) in second.contacts(tile)
        assert second.polygon(tile) == first.polygon(tile)
        second.forget()


def test_names_are_those_that_files_hold():
    names = {name: endless(name).tile_at((1e5, 1e5)) for name in FLAT}
    assert names == {
        "penrose-rhomb": (400001, 400000),
        "penrose-kite-dart": (400002, 400000),
        "robinson": (400001, 399999),
        "hat": (400009, 400008),
        "spectre": (399999, 399997),
    }
    assert [endless(name).tile_at((0.9, 0.35)) for name in SYMBOLS[:4]] == [
        "h1010",
        "h212",
        "h330",
        "h6110",
    ]


@pytest.mark.parametrize("symbol", SYMBOLS)
def test_layers_have_the_known_counts(symbol):
    disc = endless(symbol)
    reached = layer = {HOME}
    for count in disc.kind.counts[1:]:
        if count > 4000:
            break
        layer = {other for tile in layer for other in disc.around(tile)} - reached
        reached = reached | layer
        assert len(reached) == count
        assert len(set(map(len, layer))) == 1
        assert all(map(disc.checked, layer))


def wander(disc, layers, choose):
    tile = HOME
    for _ in range(layers):
        deeper = sorted(other for other in disc.around(tile) if len(other) > len(tile))
        tile = choose([other for other in deeper if other.startswith(tile)][:-1] or deeper)
    return tile


@pytest.mark.parametrize("symbol", SYMBOLS)
@pytest.mark.parametrize("choose", [min, max, Random(2).choice], ids=["first", "last", "any"])
def test_hundreds_of_layers_out_the_tiles_lie_as_they_do_at_home(symbol, choose):
    disc = HyperbolicPlane(kind_of(symbol))
    anchor, near = wander(disc, 200, choose), disc.middle(120)
    for hand in (1, -1):
        images = [disc.carried(tile, (anchor, 0, hand))[0] for tile in near]
        motions = disc.motions(images, anchor)
        for tile, image in zip(near, images, strict=True):
            x, y = disc.centre(tile)
            assert moved(0, motions[image]) == pytest.approx(complex(x, hand * y), abs=1e-7)
            assert disc.tile_at((x, y)) == tile
    for tile in images[:8]:
        for side in range(disc.kind.sides):
            assert HyperbolicPlane(disc.kind).across(*disc.across(tile, side)) == (tile, side)
    ring = disc.contacts(anchor)
    assert len(ring) == disc.kind.sides * (disc.kind.q - 2)
    motions = disc.motions(ring, anchor)
    angles = [(cmath.phase(moved(0, motions[other])) + 1e-6) % math.tau for other in ring]
    assert all(a < b for a, b in pairwise(angles))
    for other, by_edge in ring.items():
        corners = [moved(corner, motions[other]) for corner in disc.outlines[0]]
        shared = sum(abs(a - b) < 1e-7 for a in corners for b in disc.outlines[0])
        assert shared == 1 + by_edge


@pytest.mark.parametrize(
    ("name", "tile"),
    [("hat", 7), ("hat", (1, 2, 0)), ("hat", "h"), ("{7,3}", "h9"), ("{7,3}", "h03"), ("{7,3}", 3)],
)
def test_what_is_not_a_tile_is_refused(name, tile):
    with pytest.raises(tilelife.PatternError, match="There is no tile"):
        tilelife.Board(endless(name)).set_cells([tile])


@pytest.mark.parametrize("x", [FURTHEST + 1, math.inf, math.nan])
def test_the_furthest_tiles_are_stated(x):
    with pytest.raises(tilelife.LimitError, match="200,000,000 edges"):
        endless("hat").tile_at((x, 0))


@pytest.mark.parametrize("name", FLAT)
def test_every_ring_that_there_is_lies_near_the_origin(name):
    space = endless(name).space()
    far = space.tiling.tiles_in(about(1e6, 1e6, 25 * space.tiling.tile_size))
    assert {space.ring_about(tile, "corner")[0] for tile in far} == set(space.rings("corner").kinds)

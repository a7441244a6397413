import cmath
import math
from functools import cache
from random import Random

import pytest

from tilelab.proving.atlas import Atlas
from tilelab.proving.substitution import RECURRENCES, Substitution

RADII = {"penrose-rhomb": 4, "penrose-kite-dart": 4, "hat": 9, "spectre": 7}


@cache
def atlas_of(tiling):
    return Atlas(tiling, RADII[tiling])


def seen_from(atlas, cell):
    """A ball, from the endless tiling's own rounded geometry."""
    plane, radius = atlas.plane, atlas.radius
    _, turn, centre = plane.site(cell)
    x, y = centre.real, centre.imag
    sites = map(plane.site, plane.tiles_in((x - radius, y - radius, x + radius, y + radius)))
    return frozenset(
        (site.shape, *rounded(site.centre - centre, -turn), *rounded(1, site.turn - turn))
        for site in sites
        if abs(site.centre - centre) <= radius
    )


def rounded(point, turn):
    point *= cmath.rect(1, turn)
    return round(point.real + 0.00123, 2), round(point.imag + 0.00123, 2)


@pytest.mark.parametrize("tiling", RADII)
def test_every_listed_ball_occurs_and_every_sampled_ball_is_listed(tiling):
    atlas, draw = atlas_of(tiling), Random(1)
    listed = [seen_from(atlas, atlas.middle_of(ball)) for ball in atlas.balls]
    assert len(set(listed)) == len(listed)
    assert list(map(len, listed)) == [len(ball.tiles) for ball in atlas.balls]
    sampled = set()
    for _ in range(3):
        far = atlas.plane.tile_at((draw.uniform(-1e6, 1e6), draw.uniform(-1e6, 1e6)))
        sampled |= {seen_from(atlas, cell) for cell in atlas.plane.around(far, reach=5)}
    assert sampled <= set(listed)
    assert len(sampled) > len(listed) / 2


@pytest.mark.parametrize(
    ("tiling", "marks", "count"),
    [("penrose-kite-dart", 4, 7), ("penrose-rhomb", 4, 8), ("penrose-rhomb", 2, 7)],
)
def test_the_vertex_stars_are_the_published_ones(tiling, marks, count):
    """Without its marks, a rhomb's opposite corners are alike."""
    atlas, stars = atlas_of(tiling), set()
    plane = atlas.plane
    for cell in map(atlas.middle_of, atlas.balls):
        for corner in range(4):
            star, here = [], (cell, corner)
            while not star or here != (cell, corner):
                star.append((plane.site(here[0]).shape, here[1] % marks))
                here = plane.across(here[0], (here[1] - 1) % 4)
            stars.add(min(tuple(star[n:] + star[:n]) for n in range(len(star))))
    assert len(stars) == count


@pytest.mark.parametrize("tiling", RADII)
def test_every_level_of_the_endless_tiling_obeys_the_recurrence(tiling):
    levels = Substitution(atlas_of(tiling).geometry).levels
    stride, factors = RECURRENCES[tiling]
    for top in range(1 + stride * len(factors), len(levels)):
        numbers = range(top - stride * len(factors), top + 1, stride)
        for alike in zip(*(levels[n] for n in numbers), strict=True):
            for parts in zip(*(sort.parts for sort in alike), strict=True):
                sorts = {levels[n - 1].index(p[0]) for n, p in zip(numbers, parts, strict=True)}
                assert len(sorts) == len({turn for _, turn, _ in parts}) == 1
                *places, last = (place for _, _, place in parts)
                assert last == sum(map(math.prod, zip(factors, places, strict=True)))

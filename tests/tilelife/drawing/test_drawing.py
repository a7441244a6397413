from itertools import combinations
from xml.etree import ElementTree

import pytest

from tilelife import Board
from tilelife.drawing.palette import colour
from tilelife.drawing.svg import Picture
from tilelife.drawing.views.lattice import LatticeView
from tilelife.tilings import uniform_tilings

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def seen(name, dark, vision):
    linear = [(byte / 255) ** 2.2 for byte in bytes.fromhex(colour(name, dark)[1:])]
    mixed = (sum(w * c for w, c in zip(row, linear, strict=True)) for row in VISIONS[vision])
    return [255 * max(channel, 0) ** (1 / 2.2) for channel in mixed]


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(
    "names",
    [("dead", "live", "state-2", "state-3"), ("dead", "focus", "neighbour"), ("birth", "death")],
)
def test_colours_that_carry_meaning_stay_apart_for_colour_blind_readers(names, dark, vision):
    for pair in combinations(names, 2):
        one, other = (seen(name, dark, vision) for name in pair)
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 20, pair


@pytest.mark.parametrize("ground", uniform_tilings(), ids=lambda ground: ground.id)
def test_a_view_holds_the_tile_under_each_of_its_points(ground):
    shown = {
        shape.tile for shape in LatticeView(Board(ground)).shapes((-7.3, 2.1, 4.4, 9.6), dead=True)
    }
    points = [(-7.29 + 11.68 * x / 9, 2.11 + 7.48 * y / 9) for x in range(10) for y in range(10)]
    assert {ground.tile_at(point) for point in points} <= shown


def test_text_in_a_picture_stays_text():
    picture = Picture((0, 0, 1, 1))
    picture.text((0.5, 0.5), '<script>&"')
    assert ElementTree.fromstring(picture.svg())[-1].text == '<script>&"'

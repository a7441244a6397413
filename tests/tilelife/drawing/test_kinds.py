import re

import pytest

import tilelife
from tilelab.pictures.raster import Camera
from tilelife.drawing.kinds import kind_colours
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of


@pytest.mark.parametrize(("name", "kinds"), [("cairo", 1), ("Vk3-004", 3), ("Vk7-0400", 7)])
def test_the_dual_of_a_k_uniform_tiling_has_k_colours(name, kinds):
    assert len(set(kind_colours(tilelife.tiling(name)))) == kinds


def test_the_snub_hexagonal_tiling_has_two_kinds_of_triangle():
    tiling = tilelife.tiling("3.3.3.3.6")
    colours = kind_colours(tiling)
    assert sorted(map(colours.count, set(colours))) == [1, 2, 6]
    assert colours[tiling.sides.index(6)] == 6


@pytest.mark.parametrize("surface", ["torus", "klein"])
def test_pictures_give_each_of_many_kinds_its_own_colour(surface):
    board = tilelife.Board("k7-0400", surface=surface, size=(2, 2))
    board.fill_soup(1)
    kinds, rect = len(set(board.tiling.orbits)), (0, 0, 30, 30)
    svg = view_of(board).draw(Picture(rect, dark=False), "kind", "solid").svg()
    fills = set(re.findall(r'fill="#(\w+)" class="fill-shape', svg))
    assert len(fills) == kinds > 6
    image = Camera(board, rect, 500, colour="kind").image().convert("RGB")
    assert fills <= {bytes(colour).hex() for _, colour in image.getcolors(10**6)}

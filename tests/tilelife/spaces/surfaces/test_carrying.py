from hypothesis import given
from hypothesis import strategies as st

from tilelife.board import Board
from tilelife.sizes import NAMES
from tilelife.spaces.surfaces import seams
from tilelife.spaces.surfaces.carrying import carry
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import tiling

SQUARE = tiling("square")
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def drawing(points, di=0, dj=0):
    return {(i + di, j + dj, 0): 1 for i, j in points}


def test_a_drawing_that_is_inside_the_new_board_stays_where_it_is():
    cells = drawing(GLIDER, 3, 4) | {(0, 0, 0): 2}
    for name in NAMES:
        assert carry(cells, surface(SQUARE, "torus", 12), surface(SQUARE, name, 9)) == cells


def test_a_drawing_that_is_outside_moves_to_the_middle():
    moved = carry(drawing(GLIDER, -50, 70), surface(SQUARE), surface(SQUARE, "klein", 9))
    assert moved == drawing(GLIDER, 3, 3)


def test_a_glider_lying_across_a_flipped_corner_is_made_whole():
    old = Board("square", "B3/S23", "klein", (10, 8))
    old.set_cells(drawing(GLIDER, 9, 7))
    assert carry(old.cells(), old.space, surface(SQUARE)) == drawing(GLIDER, 9, 7)


def test_a_smaller_board_keeps_the_fullest_part():
    cells = drawing(GLIDER, 40, 40) | drawing([(0, 0), (0, 1)])
    kept = carry(cells, surface(SQUARE), surface(SQUARE, "torus", 5))
    assert len(kept) == len(GLIDER)


def test_a_full_board_is_cropped_and_not_folded():
    old, new = surface(SQUARE, "torus", 8), surface(SQUARE, "torus", (3, 20))
    cells = {tile: 1 + tile[0] for tile in old.tiles()}
    assert carry(cells, old, new) == {tile: state for tile, state in cells.items() if tile[0] < 3}


@st.composite
def spaces(draw, plane, smallest):
    size = draw(st.tuples(st.integers(smallest, 30), st.integers(smallest, 30)))
    seam = draw(st.sampled_from([None, *seams(plane)]))
    return surface(plane, draw(st.sampled_from(NAMES)), size, seam)


@given(st.data(), st.sampled_from(["square", "3.4.6.4", "cairo", "3.3.3.4.4"]).map(tiling))
def test_a_small_drawing_keeps_its_tiles_and_who_touches_whom(data, plane):
    old, new = data.draw(spaces(plane, 12)), data.draw(spaces(plane, 12))
    i, j = data.draw(st.tuples(st.integers(-30, 30), st.integers(-30, 30)))
    tiles = [(i, j, 0), *((i + di, j + dj, slot) for di, dj, slot in plane.corner[0])]
    cells = {old.canonical(tile): state for state, tile in enumerate(tiles, 1)}

    def touching(cells, space):
        return {
            (state, cells.get(space.canonical((i + di, j + dj, other))))
            for (i, j, slot), state in cells.items()
            for di, dj, other in plane.corner[slot]
        }

    assert touching(carry(cells, old, new), new) == touching(cells, old)

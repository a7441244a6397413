"""What must hold on any surface of any tiling in the catalogue."""

from math import dist

from hypothesis import given, settings
from hypothesis import strategies as st

from support.quotient import Quotient
from tilelife.board import Board
from tilelife.scene import Scene, fields_of
from tilelife.spaces.surfaces import allowed_surfaces, seams
from tilelife.spaces.surfaces.piece import sheet
from tilelife.tilings import catalogue_ids, tiling
from tilelife.tilings.facts import wallpaper_group

RULE = "B1347/S02356"
WITHOUT_REFLECTIONS = {"p1", "p2", "p3", "p4", "p6"}
tilings = st.sampled_from(catalogue_ids()).map(tiling)
quick = settings(max_examples=20)


@st.composite
def painted_boards(draw):
    """A small glued board, and tiles from all over the plane."""
    plane = draw(tilings)
    name = draw(st.sampled_from(allowed_surfaces(plane)[:0:-1]))
    flipped = name in ("mobius", "klein")
    seam = draw(st.sampled_from([*seams(plane)] + [None] * (not flipped)))
    half = draw(st.sampled_from([0, 0.5])) if flipped and seam.half else 0
    size = draw(st.integers(1, 3)) + half, draw(st.integers(1, 3))
    far = st.integers(-7, 7)
    tile = st.tuples(far, far, st.integers(0, len(plane.polygons) - 1))
    return Board(plane, RULE, name, size, seam=seam), draw(st.lists(tile, min_size=3, max_size=8))


@quick
@given(tilings)
def test_a_tiling_can_be_flipped_exactly_when_its_group_has_a_reflection(plane):
    chiral = wallpaper_group(plane).name in WITHOUT_REFLECTIONS
    assert ("klein" in allowed_surfaces(plane)) == bool(seams(plane)) == (not chiral)


@quick
@given(painted_boards())
def test_tiles_have_one_name_and_the_neighbours_that_the_polygons_give(drawn):
    board, tiles = drawn
    space, quotient = board.space, Quotient(board.tiling, board.space.describe())
    for tile in tiles:
        name = space.canonical(tile)
        assert quotient.node(name) == quotient.node(tile)
        assert name == space.canonical(name) == space.canonical(space.next_copy(tile))
        assert [space.project(above) for above in space.lift(tile)] == [name] * space.sheets
        expected = quotient.neighbours_of(quotient.node(tile))
        assert sorted(map(quotient.node, board.neighbours_of(tile))) == sorted(expected)


@quick
@given(painted_boards())
def test_twins_on_the_cover_stay_alike_and_a_link_brings_the_board_back(drawn):
    board, tiles = drawn
    board.set_cells(tiles)
    board.step(2)
    lifted = {above for tile in board.cells() for above in board.space.lift(tile)}
    assert lifted == set(board.field.cells())
    assert len(lifted) == board.space.sheets * board.population
    again = Scene.from_fields(fields_of(board)).board()
    assert (again.surface, again.size, again.cells()) == (board.surface, board.size, board.cells())


@quick
@given(painted_boards(), st.floats(0, 1))
def test_the_ends_of_the_rolled_up_sheet_show_the_same_points(drawn, t):
    space = drawn[0].space
    piece, place = sheet(space), Quotient(space.tiling, space.describe()).place

    def at(s, t):
        corners = zip(piece.origin, piece.along, piece.across, strict=True)
        return place(tuple(o + s * along + t * across for o, along, across in corners))

    assert dist(at(0, t), at(1, 1 - t if space.sheets == 2 else t)) < 1e-5

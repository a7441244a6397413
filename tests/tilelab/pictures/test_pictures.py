import pytest
from PIL import ImageColor

from tilelab.pictures.raster import Camera
from tilelife import Board, patch
from tilelife.drawing.palette import colour, tile_colour_name


def colour_at(camera, image, point):
    left, _, _, top = camera.rect
    return image.getpixel(((point[0] - left) * camera.scale, (top - point[1]) * camera.scale))


@pytest.mark.parametrize(
    ("ground", "rect", "by", "dark"),
    [
        ("3.4.6.4", (-6, -5, 6, 5), "shape", False),
        ("cairo", (-4, -3, 5, 4), "state", True),
        (patch("hat", 1), (-9, -9, 9, 9), "state", False),
        (patch("{7,3}", 1), (-1, -1, 1, 1), "state", False),
    ],
)
def test_each_tile_has_its_colour_in_every_frame(ground, rect, by, dark):
    board = Board(ground, "B2/S23/C3")
    board.fill_soup(0.4, 2, 8)
    camera = Camera(board, rect, 400, colour=by, dark=dark)
    states = set()
    for _ in range(2):
        image = camera.image()
        for x in range(-3, 4):
            tile = board.tiling.tile_at((x * rect[2] / 7 + 0.01, x * rect[3] / 11))
            sides = len(board.tiling.polygon(tile)) if by == "shape" else None
            expected = colour(tile_colour_name(board.state(tile), sides), dark)
            assert colour_at(camera, image, board.tiling.centre(tile)) == ImageColor.getrgb(
                expected
            )
            states.add(board.state(tile))
        board.step()
    assert len(states) > 1


@pytest.mark.parametrize("span", [300, 50_000])
def test_a_lone_tile_shows_in_its_place_from_far_away(span):
    board = Board("hexagonal")
    tile = span // 3, -span // 4, 0
    board.set_cells([tile])
    camera = Camera(board, (-span, -span, span, span), 200)
    image = camera.image().convert("L")
    darkest = image.tobytes().index(image.getextrema()[0])
    x, y = board.tiling.centre(tile)
    expected = (x + span) * camera.scale, (span - y) * camera.scale
    assert (darkest % 200, darkest // 200) == pytest.approx(expected, abs=2.5)


def test_copies_beyond_the_seam_are_faint():
    board = Board("square", "B3/S23", "torus", (4, 4))
    board.set_cells([(1, 1, 0)])
    camera = Camera(board, (0, 0, 8, 4), 160)
    image = camera.image()
    own, copy, dead = (sum(colour_at(camera, image, (x, 1.5))) for x in (1.5, 5.5, 6.5))
    assert own < copy < dead

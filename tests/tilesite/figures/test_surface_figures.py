import base64
import io
import re

import pytest
from PIL import Image

from support.sources import ARTICLE
from tilelife.board import Board
from tilelife.live.surfaces import sheet_of
from tilelife.scene import Scene
from tilelife.spaces.surfaces.display import EYE, posed
from tilesite.computing.solid_posters import FILL, solid_poster
from tilesite.mistakes import BuildError


def pictures(board, roll=1, glass=False):
    """The light and the dark picture, 840 by 420."""
    svg = solid_poster(board, sheet_of(board), roll=roll, aspect=2, colouring="state", glass=glass)
    encoded = re.findall(r'base64,([^"]*)', svg)
    return [Image.open(io.BytesIO(base64.b64decode(each))).convert("RGB") for each in encoded]


def is_blue(pixel):
    return pixel[2] > pixel[0] + 30


def test_an_unrolled_poster_is_the_flat_board_in_both_schemes():
    board = Board("square", surface="torus", size=(8, 4))
    board.set_cells([(1, 0, 0), (6, 2, 0)])
    side = 840 * FILL / 8
    for picture in pictures(board, roll=0):
        blue = {
            (i, j)
            for i in range(8)
            for j in range(4)
            if is_blue(picture.getpixel((420 + (i - 3.5) * side, 210 - (j - 1.5) * side)))
        }
        assert blue == {(1, 0), (6, 2)}


def test_the_bottle_hides_its_neck_unless_it_is_glass():
    board = Board("square", surface="klein", size=(40, 8))
    board.set_cells([(i, j, 0) for i in (30, 31, 32) for j in range(8)])
    grid, reach = posed(sheet_of(board), 1)
    x, y, z = grid[round(160 * 31.5 / 40)][31]
    scale = FILL * min(420 / reach[0], 210 / reach[1]) / (1 - z / EYE)
    neck = 420 + x * scale, 210 - y * scale
    assert not is_blue(pictures(board)[0].getpixel(neck))
    assert is_blue(pictures(board, glass=True)[0].getpixel(neck))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("kind: solid", "nothing to glue"),
        ("kind: solid; surface: torus; size: 8x4; shape: bagel", "Unknown shape 'bagel'"),
        ("kind: solid; surface: torus; size: 8x4; roll: 2", "roll must be a number from 0 to 1"),
        ("kind: solid; surface: torus; size: 300x200", "at most 50,000 tiles"),
        ("kind: solid; surface: torus; size: 4000x4000", "at most 50,000 tiles"),
        ("kind: solid; tiling: hat; level: 1", "periodic tiling"),
        ("kind: surface; tiling: hat; level: 1", "periodic tiling"),
        ("kind: surface; tiling: 3.3.3.3.6; surface: klein; size: 4", "chiral"),
        ("kind: surface; overlay: arrows", "overlay has no 'arrows'"),
        ("kind: surface; surface: torus | klein; size: 4; tab: 3", "1 to 2"),
        ("kind: cover; surface: torus; size: 8", "Only mobius and klein"),
        ("kind: cover; tiling: hat; level: 1", "Only mobius and klein"),
        ("kind: glides; tilings: square, nonesuch", "nonesuch"),
    ],
)
def test_mistakes_name_their_cause(build, options, message):
    lines = options.replace("; ", "\n")
    with pytest.raises(BuildError, match=message):
        build(f"---\ntitle: T\n---\n\n:::figure a\n{lines}\n\nCaption.\n:::\n")


def test_the_essays_gliders_take_two_laps_of_the_band_to_get_home():
    board = Scene.from_fields({"rle": (ARTICLE / "patterns/band-gliders.rle").read_text()}).board()
    start, lap = board.cells(), 3 * board.size[0]
    board.step(lap)
    assert board.population == len(start)
    assert board.cells() != start
    board.step(lap)
    assert board.cells() == start

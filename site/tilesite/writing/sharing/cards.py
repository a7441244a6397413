"""The picture that stands for a page where it is linked, and the icon in its tab."""

import io
import re
import textwrap
from functools import cache as once

from PIL import Image, ImageDraw, ImageFont

from tilelife import Board, tiling
from tilelife.drawing.palette import colour, in_use, tile_colour_name
from tilelife.drawing.rects import bounds_of, framed, rect_about
from tilelife.drawing.svg import Picture
from tilesite.toolchain import cache, deno

TILING = "3.4.6.4"
WIDTH, HEIGHT = 1200, 630
PICTURE_HEIGHT = 390
MARGIN = 64
FONT = "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-normal.woff2"
IN_THE_FONT = re.compile("[ -~\xa0-\xffŒœ–—‘’“”…−]*")


def card(title: str, site_title: str) -> bytes:
    """A PNG of a soup, over the titles if the font has their letters."""
    code = cache.code_digest("tilelife", "tilelab", __name__), deno.packages_digest()
    return cache.remember(
        ("card", title, site_title, in_use(), code), lambda: _draw(title, site_title)
    )


def _draw(title: str, site_title: str) -> bytes:
    image = _soup(repr(in_use())).copy()
    if IN_THE_FONT.fullmatch(title + site_title):
        pen = ImageDraw.Draw(image)
        pen.rectangle((0, PICTURE_HEIGHT, WIDTH, HEIGHT), colour("paper"))
        byline = site_title if site_title != title else ""
        middle = (PICTURE_HEIGHT + HEIGHT) // 2 - 26 * bool(byline)
        lines = textwrap.fill(title, 44, max_lines=2, placeholder="…")
        size = 54 if "\n" in lines else 76
        while pen.multiline_textbbox((MARGIN, 0), lines, _font(size))[2] > WIDTH - MARGIN:
            size -= 2
        pen.multiline_text((MARGIN, middle), lines, colour("ink"), _font(size), "lm")
        byline = textwrap.shorten(byline, 60, placeholder="…")
        pen.text((MARGIN, HEIGHT - 40), byline, colour("muted"), _font(32), "ls")
    png = io.BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue()


@once
def _font(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(deno.packages() / FONT, size)
    font.set_variation_by_axes([600])
    return font


@once
def _soup(palette: str) -> Image.Image:
    """Kept for each palette."""
    from tilelab.pictures.raster import Camera

    board = Board(tiling(TILING), "B34/S234")
    board.fill_soup(0.4, seed=1, size=32)
    view = rect_about(board.tiling.centre((0, 0, 0)), 40, 40 * HEIGHT / WIDTH)
    return Camera(board, view, WIDTH, colour="shape").image()


def favicon() -> bytes:
    """A hexagon and the ring of tiles around it."""
    ground = tiling(TILING)
    slot = ground.sides.index(6)
    rosette = list(map(ground.polygon, [(0, 0, slot), *ground.corner[slot]]))
    picture = Picture(framed(bounds_of(point for tile in rosette for point in tile), 1), 64)
    for tile in rosette:
        picture.polygons([tile], tile_colour_name(1, len(tile)), "paper", line=2)
    return picture.svg().encode()

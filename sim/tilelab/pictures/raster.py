"""A board as pixels. Which tile each pixel shows is worked out once, so later frames are cheap."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import ceil, sqrt

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from tilelife.board import Board
from tilelife.drawing.palette import VEIL, colour, tile_colour_name
from tilelife.drawing.rects import cells_covering
from tilelife.drawing.views import view_of
from tilelife.drawing.views.lattice import SMALLEST_OUTLINED
from tilelife.spaces.patches.geometry import geodesic, points
from tilelife.tilings import Point, Tiling
from tilelife.tilings.geometry import Rect, to_lattice

# Drawn this many times too large and then reduced, which smooths the edges.
OVERSAMPLING = 2
# Tiles under this many pixels across are shown as densities.
SMALLEST_TILE = 2
_BOLDLY_OUTLINED = 14
_PIECES_OF_ARC = 6


class Camera:
    """Looks at the world rectangle `rect` of one board, `width` pixels wide."""

    def __init__(
        self, board: Board, rect: Rect, width: int, *, colour: str = "state", dark: bool = False
    ) -> None:
        self.board, self.rect, self.dark = board, rect, dark
        self.scale = width / (rect[2] - rect[0])
        self.size = width, max(1, round((rect[3] - rect[1]) * self.scale))
        self._own, self._colour = view_of(board).colours(), colour
        self._large = self.size[0] * OVERSAMPLING, self.size[1] * OVERSAMPLING
        self._view = view_of(board)
        self._tile_pixels = self._view.tile_pixels(self.scale, self.size)
        # Only a lattice has densities.
        self._dense = board.space.lattice if self._tile_pixels < SMALLEST_TILE else None
        if not self._dense:
            self._map_tiles()
        self._veil = self._beyond_seams()

    def image(self) -> Image.Image:
        """The board as it is now."""
        image = self._densities(self._dense.cover) if self._dense else self._tiles()
        if self._veil:
            image.paste(colour("paper", self.dark), mask=self._veil)
        return image.reduce(OVERSAMPLING)

    def _tiles(self) -> Image.Image:
        if not self._view.shows_dead_tiles(self.rect):
            self._map_tiles()
        states = np.frombuffer(self._states(), np.uint8)
        names = ["paper", "grid"]
        inks = np.zeros(len(states) + 2, np.uint16)
        inks[1] = 1
        for sides, state in product(np.unique(self._sides).tolist(), np.unique(states).tolist()):
            name = tile_colour_name(state, None if self._colour == "state" else sides, self._own)
            names += [name] * (name not in names)
            inks[2:][(self._sides == sides) & (states == state)] = names.index(name)
        paints = [ImageColor.getrgb(colour(name, self.dark, self._own)) for name in names]
        return Image.fromarray(np.array(paints, np.uint8)[inks].take(self._shown, axis=0))

    def _map_tiles(self) -> None:
        """Find each pixel's place in the excerpt, plus 2. The page is 0, and an outline is 1."""
        polygons, sides, self._states = self._view.excerpt(self.rect, self._colour)
        image = Image.new("I", self._large)
        pen, is_curved = ImageDraw.Draw(image), self.board.space.is_curved
        for number, polygon in enumerate(polygons, 2):
            pen.polygon(self._pixels(_with_arcs(polygon) if is_curved else polygon), number)
        shown = np.array(image)
        if self._tile_pixels >= SMALLEST_OUTLINED:
            is_border = (shown[1:, 1:] != shown[:-1, 1:]) | (shown[1:, 1:] != shown[1:, :-1])
            shown[1:, 1:][is_border] = 1
            if self._tile_pixels >= _BOLDLY_OUTLINED:
                shown[:-1, :-1][is_border] = 1
        self._shown, self._sides = shown, np.array(sides)

    def _densities(self, cover: Tiling) -> Image.Image:
        i, j, width, height = cells_covering(cover, self.rect)
        cell_pixels = self._tile_pixels * sqrt(len(cover.polygons))
        shrink = 1 << (ceil(1 / cell_pixels) - 1).bit_length()
        columns, rows = width // shrink + 2, height // shrink + 2
        i, j = i - i % shrink, j - j % shrink
        densities = self.board.density(i, j, columns * shrink, rows * shrink, shrink)
        # A lone tile among thousands must still show.
        ink = Image.frombytes("L", (columns, rows), densities).point(
            [0, *(min(255, 96 + 2 * density) for density in range(1, 256))]
        )
        step = 1 / (self.scale * OVERSAMPLING * shrink)
        a, b = to_lattice(cover.basis, (self.rect[0], self.rect[3]))
        right, down = to_lattice(cover.basis, (step, 0)), to_lattice(cover.basis, (0, -step))
        matrix = right[0], down[0], (a - i) / shrink, right[1], down[1], (b - j) / shrink
        image = Image.new("RGB", self._large, colour("dead", self.dark, self._own))
        mask = ink.transform(self._large, Image.Transform.AFFINE, matrix)
        image.paste(colour("live", self.dark, self._own), mask=mask)
        return image

    def _beyond_seams(self) -> Image.Image | None:
        if not (domain := self._view.domain(self.rect)):
            return None
        veil = Image.new("L", self._large, round(255 * VEIL))
        ImageDraw.Draw(veil).polygon(self._pixels(domain), 0)
        return veil

    def _pixels(self, polygon: Sequence[Point]) -> list[Point]:
        scale, left, top = self.scale * OVERSAMPLING, self.rect[0], self.rect[3]
        return [(round((x - left) * scale), round((top - y) * scale)) for x, y in polygon]


def _with_arcs(polygon: Sequence[Point]) -> list[Point]:
    corners = [complex(*corner) for corner in [*polygon, polygon[0]]]
    return points(z for a, b in pairwise(corners) for z in geodesic(a, b, _PIECES_OF_ARC)[1:])

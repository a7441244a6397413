"""The poster of a board in three dimensions, lit as web/surfaces/shaders.ts lights it."""

import base64
import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from tilelife.board import Board
from tilelife.drawing.palette import Colours, colour, tile_colour_name, when_dark
from tilelife.drawing.rects import bounds_of, corners_of
from tilelife.drawing.views.lattice import LatticeView
from tilelife.spaces.surfaces.display import EYE, posed, seam_marks
from tilelife.spaces.surfaces.piece import Piece
from tilelife.tilings.geometry import minus, moved, to_lattice, to_world

Array = np.ndarray

WIDTH = 840
OVERSAMPLING = 1.5
TEXELS = 3_000_000
# The share of the stage that the shape may fill.
FILL = 0.92
LIGHT = np.array([-0.44, 0.56, 0.7], np.float32)
GLINT = np.array([-0.239, 0.304, 0.922], np.float32)
SHADOW = np.array([0.62, 0.62, 0.68], np.float32)
DEAD, LINE = 0, 1


class Fragments(NamedTuple):
    """Every place where a pixel's ray meets the surface."""

    pixel: Array
    depth: Array
    sheet: Array
    normal: Array

    def take(self, which: Array) -> "Fragments":
        return Fragments(*(column[which] for column in self))


def solid_poster(
    board: Board, sheet: Piece, *, roll: float, aspect: float, colouring: str, glass: bool
) -> str:
    """An SVG that holds a light and a dark picture, and shows the one for the reader's scheme."""
    size = round(WIDTH * OVERSAMPLING), round(WIDTH * OVERSAMPLING / aspect)
    texture, names = _flat(board, sheet, colouring)
    fragments = _rasterised(sheet, roll, size)
    column, row = (np.clip(fragments.sheet, 0, 0.99999) * texture.shape[::-1]).astype(int).T
    inks = texture[row, column]

    opaque = inks > LINE if glass else np.ones(len(inks), bool)
    nearest = np.full(size[0] * size[1], -np.inf)
    np.maximum.at(nearest, fragments.pixel[opaque], fragments.depth[opaque])
    unhidden = fragments.depth >= nearest[fragments.pixel]
    front, panes = fragments.take(unhidden & opaque), fragments.take(unhidden & ~opaque)
    # Every pane has one colour, so their order does not matter.
    clear = np.ones((len(nearest), 1), np.float32)
    tint = np.where(inks[unhidden & ~opaque] == LINE, 0.7, 0.16 + 0.6 * _rim(panes.normal))
    np.multiply.at(clear[:, 0], panes.pixel, (1 - tint).astype(np.float32))

    pictures = []
    for dark in (False, True):
        own = LatticeView(board).colours()
        paints = np.array([_rgb(name, dark, own) for name in names])
        paints[LINE] = 0.82 * paints[LINE] + 0.18 * _rgb("muted", dark)
        pixels = np.tile(_rgb("paper", dark), (len(nearest), 1))
        pixels[front.pixel] = _lit(paints[inks[unhidden & opaque]], front.normal, dark)
        pixels = pixels * clear + paints[LINE] * (1 - clear)
        pictures.append(_webp(pixels.reshape(size[1], size[0], 3)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}"><style>'
        "image+image{display:none}"
        + when_dark("image+image{display:inline}")
        + "</style>"
        + "".join(f'<image width="100%" height="100%" href="{url}"/>' for url in pictures)
        + "</svg>"
    )


def _flat(board: Board, sheet: Piece, colouring: str) -> tuple[Array, list[str]]:
    """The unrolled sheet as [t][s], in indices into a list of the palette's names."""
    sides = sheet.along, sheet.across
    shape = min(max(np.hypot(*sheet.along) / np.hypot(*sheet.across), 0.1), 10)
    width, height = round((TEXELS * shape) ** 0.5), round((TEXELS / shape) ** 0.5)
    rect = bounds_of(moved([to_world(sides, *p) for p in corners_of((0, 0, 1, 1))], sheet.origin))
    view = LatticeView(board)
    own, hues = view.colours(), view.hues(colouring)
    tiles = [
        (
            tile_colour_name(state, hues[slot], own),
            tuple(to_lattice(sides, minus(corner, sheet.origin)) for corner in polygon),
        )
        for (_, _, slot), polygon, state in view.shapes(rect, dead=True)
    ]
    marks = seam_marks(sheet)
    names = list(dict.fromkeys(["dead", "grid", *(name for name, _ in tiles + marks)]))
    image = Image.new("L", (width, height), DEAD)
    pen = ImageDraw.Draw(image)
    line = min(3, round((TEXELS / len(tiles)) ** 0.5 / 14))
    for name, polygon in tiles:
        pen.polygon([(s * width, t * height) for s, t in polygon], names.index(name))
    for _, polygon in tiles if line else ():
        pen.line([(s * width, t * height) for s, t in (*polygon, polygon[0])], LINE, line)
    for name, polygon in marks:
        pen.polygon([(s * width, t * height) for s, t in polygon], names.index(name))
    return np.asarray(image), names


def _rasterised(sheet: Piece, roll: float, size: tuple[int, int]) -> Fragments:
    grid, reach = posed(sheet, roll)
    points = np.array(grid)
    normals = np.cross(*np.gradient(points, axis=(0, 1)))
    scale = FILL / 2 * min(size[0] / reach[0], size[1] / reach[1])
    screen = points[..., :2] / (1 - points[..., 2:] / EYE) * (scale, -scale) + np.divide(size, 2)
    places = np.moveaxis(np.indices(points.shape[:2]), 0, -1) / np.subtract(points.shape[:2], 1)
    vertices = np.concatenate([screen, points[..., 2:], places, _unit(normals)], axis=-1)

    a, b, c, d = vertices[:-1, :-1], vertices[1:, :-1], vertices[1:, 1:], vertices[:-1, 1:]
    triangles = np.stack([np.stack([a, b, c], 2), np.stack([a, c, d], 2)]).reshape(-1, 3, 8)
    edges = triangles[:, 1:] - triangles[:, :1]
    areas = np.linalg.det(edges[..., :2])
    triangles, edges, areas = (each[abs(areas) > 1e-9] for each in (triangles, edges, areas))
    # Screen y runs down, so a positive area is a triangle seen from behind.
    for values in (triangles, edges):
        values[areas > 0, :, 5:] *= -1

    # Try every pixel centre in each triangle's bounding box.
    low = np.ceil(triangles[..., :2].min(1) - 0.5).clip(0, size).astype(int)
    span = np.ceil(triangles[..., :2].max(1) - 0.5).clip(0, size).astype(int) - low
    counts = span.prod(1)
    owner = np.repeat(np.arange(len(counts)), counts)
    row, column = np.divmod(
        np.arange(len(owner)) - (counts.cumsum() - counts)[owner], span[owner, 0]
    )
    x, y = low[owner, 0] + column, low[owner, 1] + row
    dx, dy = x + 0.5 - triangles[owner, 0, 0], y + 0.5 - triangles[owner, 0, 1]
    inverse = np.linalg.inv(edges[..., :2])
    u, v = (dx * inverse[owner, 0, k] + dy * inverse[owner, 1, k] for k in (0, 1))
    inside = (u >= 0) & (v >= 0) & (u + v <= 1)
    owner, u, v = owner[inside], u[inside, None], v[inside, None]
    found = triangles[owner, 0, 2:] + u * edges[owner, 0, 2:] + v * edges[owner, 1, 2:]
    normal = _unit(found[:, 3:]).astype(np.float32)
    return Fragments((y * size[0] + x)[inside], found[:, 0], found[:, 1:3], normal)


def _lit(paint: Array, normal: Array, dark: bool) -> Array:
    facing = np.clip(0.4 + 0.62 * normal @ LIGHT, 0, 1)[:, None]
    sheen = 0.08 * facing**2 + 0.14 * np.clip(normal @ GLINT, 0, 1)[:, None] ** 28
    lit = paint * (SHADOW + (1 - SHADOW) * facing) * (1 - sheen) + sheen
    shaded: Array = lit + (_rgb("muted", dark) - lit) * 0.35 * _rim(normal)[:, None]
    return shaded


def _rim(normal: Array) -> Array:
    rim: Array = (1 - abs(normal[:, 2])) ** 3
    return rim


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
    return unit


def _rgb(name: str, dark: bool, own: Colours | None = None) -> Array:
    return np.array(ImageColor.getrgb(colour(name, dark, own)), np.float32) / 255


def _webp(pixels: Array) -> str:
    image = Image.fromarray((pixels.clip(0, 1) * 255).round().astype(np.uint8))
    image = image.resize((WIDTH, round(image.height / OVERSAMPLING)), Image.Resampling.LANCZOS)
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=70, method=2)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"

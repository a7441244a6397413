"""What a page asks about a board's surface: the choices, the axes, and its shape in 3D."""

from array import array
from itertools import chain
from typing import TypedDict

from tilelife.board import Board
from tilelife.drawing.seams import gluing_icon
from tilelife.live import offered
from tilelife.sizes import NAMES, TITLES
from tilelife.spaces.space import TileName
from tilelife.spaces.surfaces import diagram, seams
from tilelife.spaces.surfaces.display import EYE, posed, seam_marks
from tilelife.spaces.surfaces.glides import why_impossible
from tilelife.spaces.surfaces.piece import SHAPES, Piece, sheet
from tilelife.tilings import Point
from tilelife.tilings.geometry import Polygon, moved


class SurfaceChoice(TypedDict):
    name: str
    title: str
    icon: str
    whyNot: str | None


class SeamChoice(TypedDict):
    name: str
    label: str
    whole: bool
    half: bool


class Choices(TypedDict):
    surfaces: list[SurfaceChoice]
    seams: list[SeamChoice]
    tiles: int | None


class PieceJson(TypedDict):
    """A `Piece`, by the names of its parts."""

    shape: str
    origin: Point
    along: Point
    across: Point


class Solid(TypedDict):
    """`marks` are the seams' bands and arrows: a colour's name, and corners as (s, t)."""

    sheet: PieceJson
    marks: list[tuple[str, Polygon]]
    eye: float


class Keyframe(TypedDict):
    """`points` is single-precision x, y and z, as [column][row]."""

    columns: int
    rows: int
    points: bytes
    reach: Point


@offered
def twins(board: Board, tile: TileName) -> list[Polygon]:
    """The two tiles of the cover's domain that lie over the same tile as this one."""
    space = board.space.need_lattice()
    first, polygon = space.checked(board.space.project(tile)), space.tiling.polygon
    second, height = space.next_copy(first), space.periods[1]
    # The glide reflects a Klein bottle in one of its edges, so the copy lies a height away.
    rows = -height * (space.place(second)[1] // height) if height else 0
    return [polygon(first), moved(polygon(second), space.frame.vector(0, rows))]


@offered
def choices(board: Board) -> Choices:
    space = board.space.need_lattice()
    return {
        "surfaces": [
            {
                "name": name,
                "title": TITLES[name],
                "icon": gluing_icon(name),
                "whyNot": why_impossible(space.tiling, name),
            }
            for name in NAMES
        ],
        "seams": [
            {"name": seam.name, "label": seam.label, "whole": seam.whole, "half": seam.half}
            for seam in seams(space.tiling)
        ],
        "tiles": space.tile_count,
    }


@offered
def axes(board: Board) -> list[diagram.Axes]:
    return diagram.axes(board.space.need_lattice().tiling)


@offered
def solids(board: Board) -> list[Solid]:
    """One for each shape that the board can take."""
    return [solid_of(sheet_of(board, shape)) for shape in SHAPES.get(board.surface, ())]


def solid_of(piece: Piece) -> Solid:
    shape, origin, along, across = piece
    parts = PieceJson(shape=shape, origin=origin, along=along, across=across)
    return {"sheet": parts, "marks": seam_marks(piece), "eye": EYE}


def sheet_of(board: Board, shape: str | None = None) -> Piece:
    """Of an open surface, the strip that takes in the pattern."""
    space, rows = board.space.need_lattice(), None
    if board.size and board.size[1] is None and (cells := board.bounds()):
        low = cells.j - space.bottom
        rows = low - 1, low + cells.height + 1
    return sheet(space, shape, rows)


@offered
def mesh(sheet: PieceJson, roll: float) -> Keyframe:
    grid, reach = posed(Piece(**sheet), roll)
    return {
        "columns": len(grid) - 1,
        "rows": len(grid[0]) - 1,
        "points": array("f", chain.from_iterable(chain.from_iterable(grid))).tobytes(),
        "reach": reach,
    }

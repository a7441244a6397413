"""A band or Klein bottle beside its double cover. What is painted on one appears on both."""

from math import hypot

from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, corners_of, framed, middle_of
from tilelife.drawing.seams import draw_seams
from tilelife.drawing.svg import Picture
from tilelife.spaces.surfaces.gluing import Surface
from tilelife.tilings.geometry import Polygon, Rect
from tilesite.computing.boards import PLAYING_OPTIONS, StagedBoard, stage_board
from tilesite.computing.context import Figure
from tilesite.computing.scenes import read_scene
from tilesite.toolchain.language import phrase

OPTIONS = PLAYING_OPTIONS
WIDTH = "wide"
# As shares of the board's width: the margin, and how much of a band shows each side of its middle.
MARGIN = 0.04
BAND = 0.35


def render(figure: Figure) -> dict[str, object]:
    board, _ = read_scene(figure)
    if board.space.sheets != 2:
        raise figure.options.error("surface", "Only mobius and klein have a double cover.")
    space = board.space.need_lattice()
    margin = MARGIN * hypot(*space.frame.vector((space.periods[0] or 0) / 2, 0))
    views = [framed(bounds_of(_domain(space, n, BAND)), margin=margin) for n in (1, 2)]
    return {
        "boards": [_stage(figure, space, sheets, view) for sheets, view in enumerate(views, 1)],
        "spans": [right - left for left, _, right, _ in views],
    }


def _domain(space: Surface, sheets: int, reach: float) -> Polygon:
    """So many copies of the board, end to end. A band is cut `reach` widths from its middle."""
    assert space.size
    width, height = space.size
    rows = reach * hypot(*space.frame.vector(width, 0)) / hypot(*space.frame.vector(0, 1))
    low, high = (0, height) if height else (-rows, rows)
    return tuple(space.point(*corner) for corner in corners_of((0, low, sheets * width, high)))


def _stage(figure: Figure, space: Surface, sheets: int, view: Rect) -> StagedBoard:
    def decorate(picture: Picture, _: Board) -> None:
        # The page stops at a band's seams, but not at its open sides.
        picture.polygons([corners_of(picture.rect), _domain(space, sheets, 9)], "paper")
        picture.lines([_domain(space, 1, 9)[1:3]], "muted")
        draw_seams(picture, space.describe(cover=sheets == 2))

    left, bottom, right, top = view
    if space.is_closed:
        labels = phrase("The Klein bottle"), phrase("Its cover, a torus")
    else:
        labels = phrase("The Möbius band"), phrase("Its cover, a cylinder")
    values = {
        "span": str(right - left),
        "aspect": str(min(10, max(0.2, (right - left) / (top - bottom)))),
        "centre": "{}, {}".format(*middle_of(view)),
        "copies": "solid",
        "label": labels[sheets - 1],
    }
    if sheets == 1:
        words = figure.options.words("controls", "tap")
        values["controls"] = "tap" if "tap" in words else "none"
    staged = stage_board(
        figure,
        figure.options.with_values(values),
        decorate=decorate,
        showing="surface" if sheets == 1 else "cover",
        poster_width=340 * sheets,
    )
    staged.settings["copies"] = "none"
    return staged

"""The bytes of a PNG, an SVG or an animated GIF, framed so that the whole pattern shows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from tilelab.pictures.nodes import NodeCamera
from tilelab.pictures.raster import Camera
from tilelife.board import Board
from tilelife.drawing.rects import bounds_of, framed, union
from tilelife.drawing.svg import Picture
from tilelife.drawing.views import view_of
from tilelife.errors import LimitError
from tilelife.sizes import CLOSED
from tilelife.tilings.geometry import Rect

# Pillow holds every frame until the file is written.
MAX_GIF_PIXELS = 500_000_000
DEFAULT_FRAMES = 200
MAX_FRAMES = 10_000
_LONGEST_SHAPE = 2.5


class Style(NamedTuple):
    """`size` is the picture's longer side in pixels. `colour` is state or shape."""

    size: int = 800
    colour: str = "state"
    dark: bool = False


def strides_of(generations: int, every: int | None) -> list[int]:
    """The generations from each frame of a GIF to the next."""
    every = every or max(1, -(-generations // DEFAULT_FRAMES))
    whole, rest = divmod(generations, every)
    if whole >= MAX_FRAMES:
        raise LimitError(f"A GIF's limit is {MAX_FRAMES:,} frames. Show more generations in each.")
    return [every] * whole + [rest] * bool(rest)


def png(board: Board, style: Style) -> bytes:
    file = BytesIO()
    _camera(board, [board], style).image().save(file, "PNG")
    return file.getvalue()


def svg(board: Board, style: Style) -> bytes:
    rect, width = _frame(board, [board], style)
    return (
        view_of(board).export(Picture(rect, width, style.dark), style.colour, (), "").svg().encode()
    )


def gif(
    board: Board,
    strides: Sequence[int],
    style: Style,
    frames_a_second: float = 10,
    step: Callable[[Board, int], None] = Board.step,
) -> bytes:
    """A frame of the board as it is, and one after each stride. It is left at the last.

    The run may be made twice: first to learn how far the pattern reaches.
    """
    if (len(strides) + 1) * style.size**2 > MAX_GIF_PIXELS:
        raise LimitError(
            f"At {style.size:,} pixels a GIF's limit is {MAX_GIF_PIXELS // style.size**2:,} "
            f"frames, and this one has {len(strides) + 1:,}. Use fewer frames or a smaller size."
        )

    def run() -> Iterator[Board]:
        yield board
        for stride in strides:
            step(board, stride)
            yield board

    start = board.snapshot()
    camera = _camera(board, run(), style)
    board.restore(start)
    frames = (camera.image().quantize(dither=Image.Dither.NONE) for _ in run())
    file = BytesIO()
    # A GIF counts in hundredths of a second.
    pause = 10 * round(100 / frames_a_second)
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=pause, loop=0)
    return file.getvalue()


def _camera(board: Board, run: Iterable[Board], style: Style) -> Camera | NodeCamera:
    if (graph := board.space.graph) and not board.space.patch:
        return NodeCamera(board, graph, style.size, style.dark)
    return Camera(board, *_frame(board, run, style), colour=style.colour, dark=style.dark)


def _frame(board: Board, run: Iterable[Board], style: Style) -> tuple[Rect, int]:
    """What to show, and its width in pixels: all of a finite board, else all of the run."""
    view, margin = view_of(board), 0.0
    if not (rect := view.hull()):
        rect = union(view_of(each).extent() for each in run)
        if domain := view.domain(rect):
            rect = bounds_of(domain)
        margin = 0 if board.surface in CLOSED else 3 * board.tiling.tile_size
    rect = framed(rect, margin=max(margin, (rect[2] - rect[0]) / 50))
    aspect = (rect[2] - rect[0]) / (rect[3] - rect[1])
    aspect = min(max(aspect, 1 / _LONGEST_SHAPE), _LONGEST_SHAPE)
    return framed(rect, aspect), round(style.size * min(aspect, 1))

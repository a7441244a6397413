"""What Jupyter shows: a picture of a board, a tiling or a pattern, and an animation of a run."""

from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from itertools import starmap
from math import hypot
from os import PathLike
from pathlib import Path
from typing import cast

from tilelab.pictures import Style, gif, png, strides_of
from tilelab.pictures.raster import Camera
from tilelab.storage import write_files
from tilelife.board import Board
from tilelife.drawing.rects import cells_covering, rect_about, tiles_of
from tilelife.errors import TileLifeError
from tilelife.patterns import Pattern
from tilelife.spaces.grounds import AnyGround
from tilelife.tilings import Tiling
from tilelife.user_input import whole

PIXELS = 480
_TILES_ACROSS = 12


@dataclass(frozen=True)
class Animation:
    """A run as a GIF, which a saved notebook keeps."""

    gif: bytes = field(repr=False)
    caption: str

    def save(self, path: str | PathLike[str]) -> None:
        write_files({Path(path): self.gif})

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{b64encode(self.gif).decode()}"
        return f'<img src="{source}" alt="{escape(self.caption)}">'


def animate(
    board: Board,
    generations: int,
    every: int | None,
    fps: float,
    pixels: int,
    colour: str,
    dark: bool,
) -> Animation:
    generations, pixels = whole(generations, "the number of generations"), whole(pixels, "pixels")
    every = every if every is None else whole(every, "every")
    for is_sound, wanted in (
        (generations >= 0, f"generations from 0 up, not {generations}"),
        (every is None or every >= 1, f"every from 1 up, not {every}"),
        (1 <= fps <= 50, f"fps from 1 to 50, not {fps}"),
        (16 <= pixels <= 4096, f"pixels from 16 to 4,096, not {pixels}"),
        (
            colour in ("state", "shape", "kind"),
            f"the colour 'state', 'shape' or 'kind', not {colour!r}",
        ),
    ):
        if not is_sound:
            raise TileLifeError(f"An animation takes {wanted}.")
    first = board.generation
    return Animation(
        gif(board.copy(), strides_of(generations, every), Style(pixels, colour, dark), fps),
        f"{board.rule} on {board.tiling.id}, generations {first:,} to {first + generations:,}",
    )


def picture(subject: object) -> bytes | None:
    """A PNG. None is for what has no picture, such as a pattern whose tiling is not loaded."""
    try:
        if isinstance(subject, Tiling):
            return _of_tiling(subject)
        if isinstance(subject, Pattern):
            subject = subject.board()
        if isinstance(subject, Board):
            return png(subject, Style(PIXELS))
        board = Board(cast(AnyGround, subject))
        board.fill_soup(1, size=None if board.space.is_closed else 2 * _TILES_ACROSS)
        return png(board, Style(PIXELS, "shape"))
    except TileLifeError:
        return None


def _of_tiling(tiling: Tiling) -> bytes:
    """Enough of it to see it repeat."""
    span = max(_TILES_ACROSS * tiling.tile_size, 2 * max(starmap(hypot, tiling.basis)))
    rect, board, file = rect_about((0, 0), span, span * 2 / 3), Board(tiling), BytesIO()
    board.set_cells(tiles_of(tiling, *cells_covering(tiling, rect)))
    Camera(board, rect, PIXELS, colour="shape").image().save(file, "PNG")
    return file.getvalue()

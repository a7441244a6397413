"""What Jupyter shows: a picture of a board, a tiling or a pattern, and an animation of a run."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import cast

from tilelab.pictures import Style, gif, png, strides_of
from tilelab.pictures.raster import Camera
from tilelab.storage import write_files
from tilelife.board import Board, Snapshot
from tilelife.drawing.films import Film, Step, advance
from tilelife.drawing.samples import sample_of
from tilelife.errors import TileLifeError
from tilelife.patterns import Pattern
from tilelife.spaces.grounds import AnyGround

PIXELS = 480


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
    step: Step | None,
) -> Animation:
    film = Film(generations, every, fps, pixels, colour, dark, step)
    first, strides = board.generation, strides_of(film.generations, film.every)
    style, stepping = Style(film.pixels, colour, dark), _replaying(step) if step else Board.step
    last = first + film.generations
    return Animation(
        gif(board.copy(), strides, style, fps, stepping),
        f"{board.rule} on {board.tiling.id}, generations {first:,} to {last:,}",
    )


def _replaying(step: Step) -> Callable[[Board, int], None]:
    """A GIF's run may be made twice, and a user's step may be random or keep notes."""
    after: dict[int, Snapshot] = {}

    def replay(board: Board, stride: int) -> None:
        if (start := board.generation) in after:
            board.restore(after[start])
        else:
            advance(board, stride, step)
            after[start] = board.snapshot()

    return replay


def picture(subject: object) -> bytes | None:
    """A PNG. None is for what has no picture, such as a pattern whose tiling is not loaded."""
    try:
        if isinstance(subject, Pattern):
            subject = subject.board()
        if isinstance(subject, Board):
            return png(subject, Style(PIXELS))
        board, rect = sample_of(cast(AnyGround, subject))
        if rect is None:
            return png(board, Style(PIXELS, "shape"))
        Camera(board, rect, PIXELS, colour="shape").image().save(file := BytesIO(), "PNG")
        return file.getvalue()
    except TileLifeError:
        return None

"""What `Board.animate` is asked for, in Jupyter or in a cell."""

from collections.abc import Callable
from dataclasses import dataclass

from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.user_input import whole

Step = Callable[[Board], object]


@dataclass
class Film:
    generations: int
    every: int | None
    fps: float
    pixels: int
    colour: str
    dark: bool
    step: Step | None

    def __post_init__(self) -> None:
        self.generations = generations = whole(self.generations, "the number of generations")
        self.pixels = pixels = whole(self.pixels, "pixels")
        self.every = every = None if self.every is None else whole(self.every, "every")
        colour, step = self.colour, self.step
        for is_sound, wanted in (
            (generations >= 0, f"generations from 0 up, not {generations}"),
            (every is None or every >= 1, f"every from 1 up, not {every}"),
            (1 <= self.fps <= 50, f"fps from 1 to 50, not {self.fps}"),
            (16 <= pixels <= 4096, f"pixels from 16 to 4,096, not {pixels}"),
            (
                colour in ("state", "shape", "kind"),
                f"the colour 'state', 'shape' or 'kind', not {colour!r}",
            ),
            (step is None or callable(step), f"a function as its step, not {step!r:.40}"),
        ):
            if not is_sound:
                raise TileLifeError(f"An animation takes {wanted}.")


def advance(board: Board, generations: int, step: Step | None) -> None:
    """A user's `step` changes the board, or gives the tiles that are to live on it next.

    Each call is a generation, unless it steps the board further itself.
    """
    if step is None:
        board.step(generations)
        return
    for _ in range(generations):
        before = board.generation
        following = step(board)
        if following is not None and following is not board:
            _replace_tiles(board, following)
        board.generation = max(board.generation, before + 1)


def _replace_tiles(board: Board, following: object) -> None:
    if isinstance(following, Board):
        following = following.cells()
    if not isinstance(following, set | frozenset | list | dict):
        wanted = "changes the board and returns nothing, or returns the live tiles"
        raise TileLifeError(f"A step {wanted}, not {following!r:.40}.")
    before = board.snapshot()
    board.clear()
    try:
        board.set_cells(following)
    except TileLifeError:
        board.restore(before)
        raise
    board.generation = before.generation

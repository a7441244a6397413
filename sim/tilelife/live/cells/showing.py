"""The board that stands for a value in a page, as a picture does in Jupyter."""

import random
from dataclasses import dataclass, field
from typing import Literal, cast

from tilelife.board import Board
from tilelife.drawing.films import Film, Step, advance
from tilelife.drawing.samples import sample_of
from tilelife.in_notebook import Pictured
from tilelife.patterns import Pattern
from tilelife.spaces.grounds import AnyGround
from tilelife.tilings.geometry import Rect

Colour = Literal["state", "shape", "kind"]
COLOURS: tuple[Colour, ...] = "state", "shape", "kind"


@dataclass(frozen=True, repr=False)
class Shown:
    """A copy of a board as it was when shown. `step` is the reader's own, if there is one."""

    board: Board
    colour: Colour = "state"
    view: Rect | None = None
    speed: float | None = None
    generations: int | None = None
    step: Step | None = None
    # However long the board plays, later cells draw the numbers that they did in the build.
    dice: random.Random = field(default_factory=lambda: random.Random(repr(random.getstate())))

    def __repr__(self) -> str:
        return repr(self.board)

    def advance(self, board: Board, generations: int) -> None:
        """Step this board, or one like it, as the cell asked."""
        outer = random.getstate()
        random.setstate(self.dice.getstate())
        try:
            advance(board, generations, self.step)
        finally:
            self.dice.setstate(random.getstate())
            random.setstate(outer)


def playing(board: Board, *asked: *tuple[int, int | None, float, int, str, bool, Step]) -> Shown:
    """What `Board.animate` gives in a cell."""
    film = Film(*asked)
    colour = next(it for it in COLOURS if it == film.colour)
    speed = film.fps * (film.every or 1)
    return Shown(board.copy(), colour, None, speed, film.generations, film.step)


def shown_for(value: object) -> Shown | None:
    if isinstance(value, Shown):
        return value
    if isinstance(value, Board):
        return Shown(value.copy())
    if isinstance(value, Pattern):
        return Shown(value.board())
    if isinstance(value, Pictured):
        board, view = sample_of(cast(AnyGround, value))
        return Shown(board, "shape", view)
    return None

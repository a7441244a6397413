"""The explorer's console, in the cells' worker. `board` is a copy of the one on screen."""

from contextlib import suppress
from typing import TypedDict

import tilelife
from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.live import offered
from tilelife.live.cells.loan import CarriedBoard, board_of, carried
from tilelife.live.cells.notebook import Notebook
from tilelife.live.cells.outputs import CellOutput
from tilelife.live.cells.page import send_ahead
from tilelife.live.cells.showing import Shown
from tilelife.live.workbench.run import Moment
from tilelife.live.workbench.setup import Setup
from tilelife.patterns import Pattern
from tilelife.resolver import Resolver

NO_ANIMATION = "The console shows no animations. Step the board, or press Play."


class ConsoleAnswer(TypedDict):
    """`board` is None if the run failed, or changed nothing. It is `another` if it was assigned."""

    outputs: list[CellOutput]
    board: CarriedBoard | None
    another: bool


@offered
class Console(Notebook):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__({"tilelife": tilelife})
        self._resolver = resolver
        self._runs = 0
        self._lent: Board | None = None

    @offered
    def enter(self, source: str, board: CarriedBoard) -> ConsoleAnswer:
        lent = self._bind(board_of(board, self._resolver))
        before = Moment.of(lent)
        self._runs += 1
        outputs = self.run(source, str(self._runs), send_ahead)
        answer: ConsoleAnswer = {"outputs": outputs, "board": None, "another": False}
        if not any(output["kind"] == "error" for output in outputs):
            with self.capturing() as refusals:
                made = self._made(lent)
                if not _is_same(now := Moment.of(made), before):
                    answer["board"], answer["another"] = carried(made, now), made is not lent
            outputs += refusals
        return answer

    def _bind(self, board: Board) -> Board:
        """Other names for the last one follow the screen too, unless `board` was given another."""
        last = self._lent
        with suppress(TileLifeError):
            if last and last is self.names.get("board") and Setup.of(last) == Setup.of(board):
                last.restore(board.snapshot())
                board = last
        self.names["board"] = self._lent = board
        return board

    def _made(self, lent: Board) -> Board:
        made = self.names.get("board", lent)
        if isinstance(made, Pattern):
            made = self.names["board"] = made.board()
        if not isinstance(made, Board):
            raise TileLifeError(f"`board` must be a board or a pattern, not {made!r:.40}")
        return made

    def _display(self, *values: object) -> None:
        """The explorer is the console's one picture."""
        for value in values:
            text = NO_ANIMATION if isinstance(value, Shown) else repr(value)
            self._transcript.add_text("value", text)


def _is_same(now: Moment, before: Moment) -> bool:
    is_alike = now.setup == before.setup and now.generation == before.generation
    return is_alike and now.snapshot == before.snapshot

"""The session of a board that a cell has shown."""

from time import monotonic

from tilelife.errors import TileLifeError
from tilelife.live import offered
from tilelife.live.cells.notebook import Notebook
from tilelife.live.cells.outputs import MAX_CHARACTERS
from tilelife.live.screen import Screen
from tilelife.live.session import Session
from tilelife.live.stepper import generations_for


@offered
class ShownSession(Session):
    """It plays a copy, so the reader's variables stay as their code left them."""

    def __init__(self, notebook: Notebook, number: int) -> None:
        self._notebook, self._shown = notebook, notebook.shown[number]
        self._printed = ""
        self.board = self._shown.board.copy()
        self._screen = Screen(self.board)

    @offered
    def advance(
        self, generations: int | None, seconds: float | None = None, power: int = 0
    ) -> None:
        """What the reader's function raises is refused as a mistake, with its traceback."""
        if not self._shown.step:
            return super().advance(generations, seconds, power)
        began = monotonic()
        with self._notebook.capturing() as outputs:
            for _ in range(generations_for(self.board.generation, generations, seconds, power)):
                self._shown.advance(self.board, 1)
                if seconds and monotonic() - began > seconds:
                    break
        for output in outputs:
            if output["kind"] == "error":
                raise TileLifeError("{traceback!s}", output["text"])
            if output["kind"] != "cut":
                text = output["text"] + ("" if output["kind"] == "printed" else "\n")
                self._printed = (self._printed + text)[-MAX_CHARACTERS:]
        return None

    @offered
    def reset(self) -> None:
        """The reader's function may have changed more than the tiles."""
        self.board, self._printed = self._shown.board.copy(), ""

    @offered
    def printed(self) -> str:
        """The end of what the reader's function has printed since the start."""
        return self._printed

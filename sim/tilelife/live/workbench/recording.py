"""A copy of the board, to run on and take frames of while the board itself stays put."""

from copy import copy

from tilelife.drawing.views.frames import CellWindow, Frame
from tilelife.live import offered
from tilelife.live.screen import Colouring
from tilelife.live.workbench.ages import Ages
from tilelife.live.workbench.history import History


@offered
class Recording:
    def __init__(self, history: History) -> None:
        # The run so far tells the tiles' ages. A copy leaves the board's own checkpoints alone.
        self._board, self._run = history.board.copy(), copy(history.run)
        self._ages, self._view_origin = Ages(), history.view_origin
        self._envelope = history.envelope and history.envelope.copy()

    @offered
    def run_to(self, generation: int | str, seconds: float) -> bool:
        """Works for about this long, and says whether it has arrived."""
        self._run.step(self._board, int(generation) - self._board.generation, seconds)
        is_traced = not self._envelope or self._envelope.follow(self._board.generation, seconds)
        return is_traced and self._board.generation == int(generation)

    @offered
    def frame(self, window: CellWindow | None, colour: Colouring) -> Frame:
        if colour == "envelope" and self._envelope:
            return self._envelope.frame(self._board, window, self._view_origin)
        return self._ages.frame(self._board, self._run, window, colour, self._view_origin)

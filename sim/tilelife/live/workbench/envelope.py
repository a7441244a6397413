"""Every tile that has lived in a run, which shows where its ships and sparks have been."""

from copy import copy
from time import perf_counter

from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import CellWindow, Frame
from tilelife.errors import LimitError
from tilelife.live.workbench.run import Moment
from tilelife.live.workbench.view_origin import ViewOrigin
from tilelife.rules.history import HistoryRule

LIVED = 255
"""What a frame holds for a tile that has lived, and is now in state 0."""

_MASK = bytes([0] + [LIVED] * 255)
_FAINT = bytes([0] + [1] * 255)


class Envelope:
    """Follows a run on a board of its own, since the run leaps over generations.

    A History rule keeps the record at an engine's speed. Any other is copied out at each step.
    """

    def __init__(self, first: Moment) -> None:
        self.first = first
        self.refusal = ""
        """Why it can go no further."""
        self._runner = runner = first.board()
        if runner.rule.states == 2 and runner.background == "shown":
            runner.set_rule(HistoryRule(runner.rule))
            self._lived = runner
        else:
            self._lived = runner.copy()

    @property
    def generation(self) -> int:
        return self._runner.generation

    def copy(self) -> "Envelope":
        twin = copy(self)
        twin._runner = self._runner.copy()
        twin._lived = twin._runner if self._lived is self._runner else self._lived.copy()
        return twin

    def follow(self, generation: int, seconds: float) -> bool:
        """Works for about this long, and says whether it has gone as far as it will."""
        runner, deadline = self._runner, perf_counter() + seconds
        try:
            while self.is_short_of(generation) and (left := deadline - perf_counter()) > 0:
                if runner is self._lived:
                    runner.step(generation - runner.generation, left)
                else:
                    runner.step()
                    self._lived.set_cells(runner.cells())
        except LimitError:
            self.refusal = "it is too large to go further"
        return not self.is_short_of(generation)

    def is_short_of(self, generation: int) -> bool:
        return self.generation < generation and not self.refusal

    def frame(self, board: Board, window: CellWindow | None, at: ViewOrigin) -> Frame:
        from tilelife.drawing.views.endless import EndlessView

        shown = window and at.window(window)
        if isinstance(view := view_of(board), EndlessView):
            return view.frame(shown, dict.fromkeys(self._lived.cells(), LIVED) | board.cells())
        frame = view.frame(shown)
        now, ever = frame["states"], view_of(self._lived).frame(shown)["states"]
        if window and window["shrink"] > 1:
            added = int.from_bytes(ever.translate(_FAINT))
        else:
            added = int.from_bytes(ever.translate(_MASK)) & ~int.from_bytes(now.translate(_MASK))
        frame["states"] = (int.from_bytes(now) | added).to_bytes(len(now))
        frame["window"] = window
        return frame

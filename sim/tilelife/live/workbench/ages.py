"""How long each tile in view has been alive, for colouring by age."""

from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import CellWindow, Frame, cells_in
from tilelife.engine.interface import Window
from tilelife.live.screen import Colouring
from tilelife.live.workbench.run import Run
from tilelife.live.workbench.view_origin import ViewOrigin
from tilelife.spaces.space import Cells

OLDEST = 32
"""Ages stop here. Tiles that were there at the last edit count as this old."""

_OLDER = bytes(min(age + 1, OLDEST) for age in range(256))
_ALL_OLD = bytes([0] + [OLDEST] * 255)
_MASK = bytes([0] + [255] * 255)


class Ages:
    """Puts ages in a frame in place of its states. Tiles smaller than pixels keep their density."""

    def __init__(self) -> None:
        self._follower: _Follower | None = None

    def frame(
        self, board: Board, run: Run, window: CellWindow | None, colour: Colouring, at: ViewOrigin
    ) -> Frame:
        shown = window and at.window(window)
        frame = self._aged(board, run, shown) if colour == "age" else view_of(board).frame(shown)
        frame["window"] = window
        return frame

    def _aged(self, board: Board, run: Run, window: CellWindow | None) -> Frame:
        from tilelife.drawing.views.endless import EndlessView

        if not (self._follower and self._follower.run is run):
            self._follower = _Follower(run)
        if isinstance(view := view_of(board), EndlessView):
            return view.frame(window, self._follower.by_tile(board.generation))
        frame = view.frame(window)
        is_shown = frame["states"] and not (window and window["shrink"] > 1)
        if is_shown and not board.knows_changes:
            # To find what a leap went over would take as long again, with no way to stop.
            frame["states"] = frame["states"].translate(_ALL_OLD)
        elif is_shown:
            cells = cells_in(window) if window else Window(0, 0, 0, 0)
            frame["states"] = self._follower.at(board.generation, cells)
        return frame


class _Follower:
    """Follows a run on a board of its own, since the run leaps over generations that ages need."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._board = run.origin.board()
        self._base = run.origin.snapshot
        self._window: Window | None = None
        self._ages = b""
        self._by_tile: Cells | None = None

    def at(self, generation: int, window: Window) -> bytes:
        """An age for each byte of `Board.view`."""
        board = self._board
        if self._rewinds(generation, window != self._window):
            self._window = window
            self._ages = board.view(*window).translate(_ALL_OLD)
        while board.generation < generation:
            board.step()
            alive = int.from_bytes(board.view(*window).translate(_MASK))
            older = int.from_bytes(self._ages.translate(_OLDER))
            self._ages = (older & alive).to_bytes(len(self._ages))
        return self._ages

    def by_tile(self, generation: int) -> Cells:
        """The same for an endless tiling, which has no view."""
        board, ages = self._board, self._by_tile or {}
        if self._rewinds(generation, self._by_tile is None):
            ages = dict.fromkeys(board.cells(), OLDEST)
        while board.generation < generation:
            board.step()
            ages = {tile: _OLDER[ages.get(tile, 0)] for tile in board.cells()}
        self._by_tile = ages
        return ages

    def _rewinds(self, generation: int, must: bool) -> bool:
        """Goes to where the oldest tiles are old, unless it can run on from where it is."""
        board, since = self._board, max(self.run.origin.generation, generation - OLDEST)
        if not must and since <= board.generation <= generation:
            return False
        known = self.run.checkpoint(since).snapshot
        board.restore(self._base if known.generation <= self._base.generation <= since else known)
        board.step(since - board.generation)
        self._base = board.snapshot()
        return True

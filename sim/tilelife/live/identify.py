"""Identifies the explorer's pattern, a slice at a time."""

from typing import TypedDict

from tilelife.analysis.identify import Identifier
from tilelife.live import offered
from tilelife.live.workbench.history import History


class InquiryProgress(TypedDict):
    searched: int
    description: str | None
    details: list[tuple[str, str]]
    known: bool


@offered
class Inquiry:
    def __init__(self, history: History, limit: int) -> None:
        """Of the selection alone, if there is one."""
        board, self._heading = history.board, ""
        if selection := history.selection:
            cells, board = selection.lifted(board).cells, board.copy()
            board.clear()
            board.set_cells(cells)
            board.generation, self._heading = history.board.generation, "Selection only. "
        self._identifier = Identifier(board, limit)

    @offered
    def advance(self, seconds: float) -> InquiryProgress:
        """`description` is null until there is an answer."""
        identity = self._identifier.advance(seconds)
        return {
            "searched": self._identifier.searched,
            "description": self._heading + identity.description if identity else None,
            "details": identity.details if identity else [],
            "known": bool(identity and identity.kind != "unknown"),
        }

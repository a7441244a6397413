"""The explorer's side of its console: the board goes out as a link's fields, and comes back so."""

from dataclasses import replace
from typing import TypedDict

from tilelife.board import Board
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError
from tilelife.live import offered
from tilelife.live.workbench.history import History, Origin
from tilelife.live.workbench.link import Link, link_fields
from tilelife.live.workbench.news import UNDO
from tilelife.live.workbench.run import Moment
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.resolver import Resolver
from tilelife.scene import Fields, Scene

OVERTAKEN = "The console's board has replaced what you did while its code ran."


class CarriedBoard(TypedDict):
    """Plain data, so that nothing which a reader's code defines reaches the explorer's worker."""

    fields: Fields
    rimReached: bool


def carried(board: Board, moment: Moment) -> CarriedBoard:
    """`moment` is the board's present."""
    fits_a_tree = board.field.furthest > MAX_COORDINATE
    if board.population > MAX_CELLS and not (moment.soup or fits_a_tree):
        raise LimitError(
            f"This board has {board.population:,} live tiles, and the console can carry "
            f"{MAX_CELLS:,} to or from the explorer."
        )
    fields = link_fields(board, Origin(moment, moment), ())
    return {"fields": fields, "rimReached": board.rim_reached}


def board_of(given: CarriedBoard, resolver: Resolver) -> Board:
    link = Link.read(given["fields"], resolver)
    board = Scene.from_fields(link.scene, resolver).board()
    link.lay(board)
    if given["rimReached"]:
        from tilelife.engine.graph.engine import GraphContents

        if isinstance(contents := board.field.snapshot(), GraphContents):
            board.field.restore(replace(contents, rim_reached=True))
    return board


@offered
class Loan:
    """The board as it was when a run began. The reader may change the real one meanwhile."""

    def __init__(self, history: History) -> None:
        self._history, self._revision, self._caption = history, history.revision, history.caption
        board, origin = history.board, history.origin.moment
        self._lent = origin if origin.generation == board.generation else Moment.of(board)
        self._carried = carried(board, self._lent)

    @offered
    def board(self) -> CarriedBoard:
        return self._carried

    @offered
    def settle(self, board: CarriedBoard, another: bool) -> None:
        """Put what the code made on screen, as one step to undo.

        An edit carries on the run, so that Reset still finds its start. `another` board, another
        setup or an earlier generation begins a new one.
        """
        history, lent = self._history, self._lent
        try:
            made = board_of(board, lent.setup.resolver)
        finally:
            # A tiling or a table that is read takes over its name, even if it is then refused.
            lent.setup.resolver.prefer(history.setup.tiling, history.setup.rule)
        now, is_overtaken = Moment.of(made), history.revision != self._revision
        is_later = not another and now.generation >= lent.generation
        carries_on = is_later and now.setup == lent.setup and not is_overtaken
        origin, selection = Origin(now, now), None
        if carries_on:
            start = now if now.generation == history.start.generation else history.start
            origin = history.edited(now, start, drawn=now.generation == lent.generation)
            selection = history.selection and history.selection.put_down()
        history.begin(made, origin, self._caption if is_later else ())
        history.selection = selection
        if is_overtaken:
            history.news += [OVERTAKEN, UNDO]

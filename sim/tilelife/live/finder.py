"""The explorer's "find a glider here", a slice at a time."""

from collections.abc import Iterator
from time import perf_counter
from typing import TypedDict

from tilelife.analysis.objects import TableShip
from tilelife.analysis.sandbox import plane_under
from tilelife.analysis.ships.finder import Finder
from tilelife.analysis.ships.table_finder import TableFinder
from tilelife.analysis.ships.wording import title
from tilelife.board import Board
from tilelife.live import offered
from tilelife.live.ships import fields_of_ship
from tilelife.patterns import write_rle
from tilelife.scene import Fields


class FoundShip(TypedDict):
    title: str
    fields: Fields


class HuntProgress(TypedDict):
    soups: int
    grew: int
    ship: FoundShip | None


@offered
class Hunt:
    def __init__(self, board: Board) -> None:
        self._finder: Finder | TableFinder
        self._steps: Iterator[FoundShip | None]
        if table := board.rule.bare().table:
            self._finder = finder = TableFinder(table)
            self._steps = (_under(finder, ship) if ship else None for ship in finder.steps())
            return
        self._finder = Finder(plane_under(board))
        self._steps = (
            {"title": title(ship), "fields": fields_of_ship(ship)} if ship else None
            for ship in self._finder.steps()
        )

    @offered
    def advance(self, seconds: float) -> HuntProgress:
        """Works for about this long, or until there is a new ship."""
        deadline = perf_counter() + seconds
        while (ship := next(self._steps)) is None and perf_counter() < deadline:
            pass
        return {
            "soups": self._finder.soups,
            "grew": self._finder.soups_that_grew,
            "ship": ship,
        }


def _under(finder: TableFinder, ship: TableShip) -> FoundShip:
    title = f"Period {ship.period}, {len(ship.cells)} tiles"
    return {"title": title, "fields": {"rle": write_rle(finder.pattern(ship))}}

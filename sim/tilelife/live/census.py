"""The explorer's census, a slice at a time."""

from collections.abc import Iterator
from time import perf_counter
from typing import TypedDict

from tilelife.analysis.census.portraits import portrait
from tilelife.analysis.census.soups import (
    SOUP_DENSITY,
    Recipe,
    SoupKitchen,
    soup_seed,
    soup_size_for,
)
from tilelife.analysis.census.taking import Surveyor
from tilelife.analysis.census.tally import CensusTally, counted, described, percent
from tilelife.analysis.objects import nickname
from tilelife.board import Board
from tilelife.live import offered
from tilelife.patterns.object_names import full_name, usual_name

_PICTURE_PIXELS = 56


class CensusProgress(TypedDict):
    doing: str
    share: float
    done: bool


class CensusRow(TypedDict):
    """`picture` is SVG, and `full_name` opens as a pattern."""

    name: str
    full_name: str
    nickname: str
    description: str
    moves: bool
    count: int
    percent: str
    picture: str


class CensusPage(TypedDict):
    summary: str
    sorts: int
    rows: list[CensusRow]


@offered
class Count:
    """Of the board's own pattern, or else of so many soups on a board like it."""

    def __init__(self, board: Board, soups: int) -> None:
        self._surveyor, self._board, self._soups = Surveyor(board), board.copy(), soups
        self._first, self._tally = board.generation, CensusTally()
        self._generation: int | None = None
        self._steps = self._of_soups() if soups else self._of_pattern()

    @offered
    def advance(self, seconds: float) -> CensusProgress:
        deadline = perf_counter() + seconds
        done = all(perf_counter() < deadline for _ in self._steps)
        if self._soups:
            soups = self._tally.boards
            doing, share = f"Counted {counted(soups, 'soup')}", soups / self._soups
        else:
            run = self._board.generation - self._first
            doing, share = f"Ran {run:,} generations", run / self._surveyor.generations
        return {"doing": doing, "share": min(share, 1), "done": done}

    @offered
    def page(self, start: int, count: int) -> CensusPage:
        """The commonest objects come first."""
        sandbox, tally, total = self._surveyor.sandbox, self._tally, self._tally.total
        rows: list[CensusRow] = [
            {
                "name": usual_name(specimen.code, sandbox.setting),
                "full_name": full_name(specimen.code, sandbox.setting),
                "nickname": nickname(specimen.code, sandbox.setting),
                "description": described(specimen),
                "moves": specimen.kind in ("ship", "traveller"),
                "count": number,
                "percent": percent(number, total),
                "picture": portrait(sandbox, specimen.code, _PICTURE_PIXELS),
            }
            for specimen, number, _ in tally.commonest_first()[start : start + count]
        ]
        summary = tally.sentences(self._generation)
        return {"summary": summary, "sorts": len(tally.numbers), "rows": rows}

    def _of_pattern(self) -> Iterator[None]:
        ash = yield from self._surveyor.survey(self._board)
        self._generation = ash.generation
        self._tally.add(ash)

    def _of_soups(self) -> Iterator[None]:
        kitchen = SoupKitchen(self._board, Recipe(SOUP_DENSITY, soup_size_for(self._board)))
        for number in range(self._soups):
            seed = soup_seed(1, number)
            ash = yield from kitchen.ash(seed)
            self._tally.add(ash, seed)

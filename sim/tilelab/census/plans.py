"""A census of one pattern, or of many soups in jobs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from tilelab.census.report import CensusReport, Soups
from tilelab.search.boards import BoardJson, board_json, empty_board
from tilelab.search.plan import Plan, spans
from tilelife.analysis.census.taking import Surveyor, soup_seed
from tilelife.analysis.census.tally import Entry, Tally
from tilelife.analysis.sandbox import sandbox_for
from tilelife.analysis.work import finished
from tilelife.board import Board

# Raised whenever a job would give a different result, so that old results are not resumed.
METHOD = 1
SOUPS_A_JOB = 250


class CensusJob(TypedDict):
    method: int
    board: BoardJson
    generations: int
    seed: int
    density: float
    size: tuple[int, int] | None
    soups: tuple[int, int]


class CensusResult(TypedDict):
    entries: list[Entry]
    unsettled: int
    left_over: int
    rim_reached: NotRequired[bool]


def of_pattern(board: Board, generations: int) -> CensusReport:
    surveyor, tally = Surveyor(board, generations), Tally()
    tally.add(ash := finished(surveyor.survey(board)))
    return CensusReport(surveyor.sandbox, tally, ash.generation)


def work(job: CensusJob) -> CensusResult:
    board, tally = empty_board(job["board"]), Tally()
    surveyor = Surveyor(board, job["generations"])
    for number in range(*job["soups"]):
        seed = soup_seed(job["seed"], number)
        tally.add(finished(surveyor.soup(board, seed, job["density"], job["size"])), seed)
    return {
        "entries": tally.commonest_first(),
        "unsettled": tally.unsettled,
        "left_over": tally.left_over,
        "rim_reached": tally.rim_reached,
    }


@dataclass(frozen=True)
class CensusPlan(Plan[CensusJob, CensusResult, CensusReport]):
    like: Board
    soups: Soups
    generations: int

    work = staticmethod(work)

    def __post_init__(self) -> None:
        """Refuses a board that has no objects, before any job is sent."""
        sandbox_for(self.like)

    @property
    def label(self) -> str:
        return f"Census on {self.like.tiling.id}"

    @property
    def jobs(self) -> list[CensusJob]:
        board, (count, seed, density, size) = board_json(self.like), self.soups
        return [
            CensusJob(
                method=METHOD,
                board=board,
                generations=self.generations,
                seed=seed,
                density=density,
                size=size,
                soups=soups,
            )
            for soups in spans(count, SOUPS_A_JOB)
        ]

    def report(self, results: Sequence[CensusResult]) -> CensusReport:
        tally = Tally(boards=self.soups.soups)
        for result in results:
            tally.enter(result["entries"])
            tally.unsettled += result["unsettled"]
            tally.left_over += result["left_over"]
            # A stored result that does not say may have met any rim that there is.
            tally.rim_reached |= result.get("rim_reached", bool(self.like.space.patch))
        return CensusReport(sandbox_for(self.like), tally, soups=self.soups)

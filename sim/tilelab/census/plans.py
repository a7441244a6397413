"""A census of one pattern, or of many soups in jobs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import get_ident
from typing import TypedDict

from tilelab.census.report import CensusReport, SoupBatch
from tilelab.search.boards import BoardJson, board_json, empty_board
from tilelab.search.plan import Plan
from tilelife.analysis.census.soups import Recipe, SoupKitchen, soup_seed
from tilelife.analysis.census.taking import Surveyor, census_sandbox
from tilelife.analysis.census.tally import CensusTally, Entry
from tilelife.analysis.work import finished
from tilelife.board import Board

# Raised whenever a job would give a different result, so that old results are not resumed.
METHOD = 3
SOUPS_A_JOB = 250
# Later jobs are larger, up to this part of all before them, so that their results stay few.
_GROWTH = 32


class CensusJob(TypedDict):
    method: int
    board: BoardJson
    generations: int | None
    seed: int
    density: float
    size: tuple[int, int] | None
    symmetry: str | None
    soups: tuple[int, int]


class CensusResult(TypedDict):
    entries: list[Entry]
    unsettled: int
    left_over: int
    rim_reached: bool


def of_pattern(board: Board, generations: int | None) -> CensusReport:
    surveyor, tally = Surveyor(board, generations), CensusTally()
    tally.add(ash := finished(surveyor.survey(board)))
    return CensusReport(surveyor.sandbox, tally, ash.generation)


@lru_cache(maxsize=8)
def _kitchen(setting: str, thread: int) -> SoupKitchen:
    """What a worker has learned of the objects serves for its next job, and changes no result."""
    board, generations, density, size, symmetry = json.loads(setting)
    return SoupKitchen(
        empty_board(board), Recipe(density, size and tuple(size), symmetry), generations
    )


def work(job: CensusJob) -> CensusResult:
    setting = job["board"], job["generations"], job["density"], job["size"], job["symmetry"]
    kitchen, tally = _kitchen(json.dumps(setting), get_ident()), CensusTally()
    for number in range(*job["soups"]):
        seed = soup_seed(job["seed"], number)
        tally.add(finished(kitchen.ash(seed)), seed)
    return {
        "entries": tally.commonest_first(),
        "unsettled": tally.unsettled,
        "left_over": tally.left_over,
        "rim_reached": tally.rim_reached,
    }


def _spans(count: int) -> Iterator[tuple[int, int]]:
    """They do not depend on `count`, so a longer census resumes from a shorter one."""
    start = 0
    while start < count:
        stop = start + SOUPS_A_JOB * max(1, start // (_GROWTH * SOUPS_A_JOB))
        yield start, min(stop, count)
        start = stop


@dataclass(frozen=True)
class CensusPlan(Plan[CensusJob, CensusResult, CensusReport]):
    like: Board
    soups: SoupBatch
    generations: int | None

    work = staticmethod(work)

    def __post_init__(self) -> None:
        """Refuses a board that has no objects, or no such soups, before any job is sent."""
        SoupKitchen(self.like.copy(), Recipe(*self.soups[2:]))

    @property
    def label(self) -> str:
        return f"Census on {self.like.tiling.id}"

    @property
    def jobs(self) -> list[CensusJob]:
        board, (count, seed, density, size, symmetry) = board_json(self.like), self.soups
        return [
            CensusJob(
                method=METHOD,
                board=board,
                generations=self.generations,
                seed=seed,
                density=density,
                size=size,
                symmetry=symmetry,
                soups=soups,
            )
            for soups in _spans(count)
        ]

    def report(self, results: Sequence[CensusResult]) -> CensusReport:
        tally = CensusTally(boards=self.soups.soups)
        for result in results:
            tally.enter(result["entries"])
            tally.unsettled += result["unsettled"]
            tally.left_over += result["left_over"]
            tally.rim_reached |= result["rim_reached"]
        return CensusReport(census_sandbox(self.like), tally, soups=self.soups)

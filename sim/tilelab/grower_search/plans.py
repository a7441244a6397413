"""A search for growers, the jobs that it is cut into, and its report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tilelab.grower_search.jobs import (
    METHOD,
    OF_SHIPS,
    SOUPS,
    STARTS,
    GrowerJob,
    GrowerResult,
    work,
)
from tilelab.lattice_search.jobs import home_of
from tilelab.lattice_search.plans import MOST_JOBS, LatticePlan
from tilelab.lattice_search.report import LatticeReport
from tilelab.lattice_search.tally import mostly_settled
from tilelab.search.plan import Plan, spans
from tilelab.search.runner import Runner
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.zoo import distinct
from tilelife.analysis.objects import Form
from tilelife.errors import LimitError, TileLifeError

STARTS_FOR_ONE_RULE = 256
STARTS_A_JOB = 8192
TRIALS_A_JOB = 1 << 19
MOST_SHIPS = 8


class GrowerReport(NamedTuple):
    plan: "GrowerPlan"
    steady: int
    periods: list[int]
    growers: list[Grower]


@dataclass(frozen=True)
class GrowerPlan(Plan[GrowerJob, GrowerResult, GrowerReport]):
    """`count` starts under each of `rules`. Any of `OF_SHIPS` takes `ships`, under one rule."""

    tiling: str
    rules: tuple[str, ...]
    starts: str
    count: int
    ships: tuple[Form, ...] = ()
    neighbours: str = "corner"
    reading: str = "absolute"
    seed: int = 1
    own: str | None = None
    guns: bool = False
    """Whether to pass over rules that mostly explode, and starts that leave debris."""

    work = staticmethod(work)

    @property
    def label(self) -> str:
        rules = self.rules[0] if len(self.rules) == 1 else f"each of {len(self.rules):,} rules"
        text = f"{self.count:,} starts ({self.starts}) on {self.tiling}, under {rules}"
        return text + ", for guns" * self.guns

    @cached_property
    def jobs(self) -> list[GrowerJob]:
        each = min(self.count, STARTS_A_JOB)
        batches = spans(len(self.rules), TRIALS_A_JOB // each)
        if len(batches) * self.count > MOST_JOBS * each:
            raise LimitError(f"That search would be over {MOST_JOBS:,} jobs. Lower --growers.")
        jobs = [
            GrowerJob(
                growers=METHOD,
                tiling=self.tiling,
                neighbours=self.neighbours,
                reading=self.reading,
                seed=self.seed,
                rules=list(self.rules[first:end]),
                starts=self.starts,
                numbers=numbers,
                ships=list(self.ships),
            )
            for first, end in batches
            for numbers in spans(self.count, each)
        ]
        for job in jobs:
            job |= {"own": self.own} if self.own else {}
            job |= {"guns": True} if self.guns else {}
        return jobs

    def report(self, results: Sequence[GrowerResult]) -> GrowerReport:
        home = home_of(self.tiling, self.own)
        return GrowerReport(
            self,
            sum(result["steady"] for result in results),
            sorted({period for result in results for period in result["periods"]}),
            distinct(Grower.from_json(it, home) for result in results for it in result["growers"]),
        )


def search_with_growers(
    plan: LatticePlan, runner: Runner, starts: str = SOUPS, count: int | None = None
) -> LatticeReport:
    """The search for ships, and then one for growers under the rules that showed promise."""
    if starts not in STARTS:
        raise TileLifeError(f"--starts is one of {', '.join(STARTS)}, not {starts!r}.")
    if starts in OF_SHIPS and not plan.rule:
        raise TileLifeError(f"{starts.capitalize()} are of one rule's ships. Name it: --rule")
    report = plan.run(runner)
    rules = tuple(
        tally.rule
        for tally in report.tallies
        if plan.rule
        or tally.with_ship
        or (mostly_settled(tally.large) and tally.undecided + tally.grew)
    )
    count = min(plan.soups, STARTS_FOR_ONE_RULE) if count is None else count
    ships = tuple(find.ship.form for find in report.finds[:MOST_SHIPS] if starts in OF_SHIPS)
    if not (rules and count) or (starts in OF_SHIPS and not ships):
        return report
    setting = plan.neighbours, plan.reading, plan.seed, plan.own
    second = GrowerPlan(plan.tiling, rules, starts, count, ships, *setting)
    [grown] = second.run_all([second], runner, f"Growers on {plan.tiling}")
    return replace(report, growers=grown.growers)

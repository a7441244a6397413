"""A search as the user asks for it, and the jobs that it is cut into."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tilelab.inputs import own_tiling
from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.jobs import METHOD, LatticeJob, LatticeResult, is_whole, work
from tilelab.lattice_search.report import LatticeReport
from tilelab.search.plan import Plan, spans
from tilelab.search.sweeps import rule_count
from tilelife.analysis.found import check_searchable, counting_rule, searchable_rule
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.errors import LimitError, RuleError
from tilelife.tilings import tiling
from tilelife.tilings.names import SQUARE, usual_id

SOUPS_FOR_ONE_RULE = 10_000
SOUPS_IN_A_SWEEP = 64
RULES_IN_A_SWEEP = 16_384
MOST_RULES = 10_000_000
MOST_JOBS = 200_000

# A job ends with a few slow soups that leave most lanes idle, so jobs should not be small.
RULES_A_JOB = 16_384
SOUPS_A_JOB = 8192
TRIALS_A_JOB = 1 << 22


@dataclass(frozen=True)
class LatticePlan(Plan[LatticeJob, LatticeResult, LatticeReport]):
    """Soups under `rule`, or if that is None under each of the first `rules` of a sweep."""

    tiling: str
    rule: str | None = None
    rules: int = 1
    soups: int = SOUPS_IN_A_SWEEP
    neighbours: str = "corner"
    reading: str = "absolute"
    seed: int = 1
    census: int = 0  # how many of the soups have their ash counted
    own: str | None = None  # the JSON of a user's own tiling, which workers cannot look up

    work = staticmethod(work)
    is_whole = staticmethod(is_whole)

    @property
    def label(self) -> str:
        return f"{self.rule or 'Rules'} on {self.tiling}"

    def report(self, results: Sequence[LatticeResult]) -> LatticeReport:
        return LatticeReport.of(self, results)

    @cached_property
    def jobs(self) -> list[LatticeJob]:
        soups_each = min(self.soups, SOUPS_A_JOB)
        rules_each = min(RULES_A_JOB, TRIALS_A_JOB // soups_each)
        if self.rules * self.soups > MOST_JOBS * min(self.rules, rules_each) * soups_each:
            raise LimitError(
                f"That search would be over {MOST_JOBS:,} jobs. Take fewer soups or rules, "
                "and run it several times with different seeds."
            )
        jobs = []
        for rules in spans(self.rules, rules_each):
            for soups in spans(self.soups, soups_each):
                job = LatticeJob(
                    method=METHOD,
                    tiling=self.tiling,
                    neighbours=self.neighbours,
                    reading=self.reading,
                    seed=self.seed,
                    soups=soups,
                    census=max(0, self.census - soups[0]),
                )
                job |= {"rule": self.rule} if self.rule else {"rules": rules}
                job |= {"own": self.own} if self.own else {}
                jobs.append(job)
        return jobs

    @property
    def command(self) -> str:
        words = ["tilelife", "search", "--tiling", self.tiling]
        words += ["--rule", self.rule] if self.rule else ["--rules", str(self.rules)]
        words += ["--soups", str(self.soups)]
        for option in ("neighbours", "reading", "seed"):
            if getattr(self, option) != getattr(LatticePlan, option):
                words += [f"--{option}", str(getattr(self, option))]
        return shlex.join(words)


def checked_plan(
    name: str | None,
    rule: str | None,
    rules: int | None = None,
    soups: int | None = None,
    neighbours: str | None = None,
    reading: str | None = None,
    seed: int = 1,
    census: int = 0,
) -> LatticePlan:
    """Fills in what the user left out, and refuses what cannot be searched."""
    own = None
    if read := own_tiling(name):
        own = json.dumps({"id": read.id, "basis": read.basis, "polygons": read.polygons})
    if rule is None:
        home = read or tiling(name or SQUARE)
        neighbours, reading = neighbours or "corner", reading or "absolute"
        _check(PlaneSandbox(home, counting_rule("B3/S23"), neighbours, reading))
        rules = rules or RULES_IN_A_SWEEP
        if reading != "per-shape":
            rules = min(rules, rule_count(max(Terrain(home, neighbours).degrees)))
        if rules > MOST_RULES:
            raise LimitError(f"A sweep takes up to {MOST_RULES:,} rules, not {rules:,}.")
        soups = soups or SOUPS_IN_A_SWEEP
        return LatticePlan(home.id, None, rules, soups, neighbours, reading, seed, own=own)

    parsed = searchable_rule(rule)
    home = read or tiling(name or parsed.tiling or SQUARE)
    if parsed.grid:
        raise RuleError(f"The search runs on the plane, so leave {parsed.grid} off the rule.")
    if parsed.tiling and usual_id(parsed.tiling) != usual_id(home.id):
        raise RuleError(f"{parsed} is spelled for {parsed.tiling}, but the tiling is {home.id}.")
    if neighbours and parsed.neighbours not in (None, neighbours):
        raise RuleError(f"{parsed} counts neighbours by {parsed.neighbours}, not {neighbours}.")
    neighbours = neighbours or parsed.neighbours or "corner"
    reading = reading or parsed.readings[0]
    _check(PlaneSandbox(home, parsed.bare(), neighbours, reading))
    soups = soups or SOUPS_FOR_ONE_RULE
    rule, census = str(parsed.bare()), min(census, soups)
    return LatticePlan(home.id, rule, 1, soups, neighbours, reading, seed, census, own)


def _check(sandbox: PlaneSandbox) -> None:
    check_searchable(sandbox)
    Terrain.of(sandbox).check()

"""Cuts a search into jobs, and adds their results up."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tilelab.patch_results import Endings, Found, RuleResult, Setting, SweepResult, Traveller
from tilelab.patch_search import jobs
from tilelab.patch_search.jobs import RuleJob, SweepJob
from tilelab.patch_search.report import PatchReport
from tilelab.patch_search.sites import ground, search_level
from tilelab.search.plan import Plan, spans
from tilelab.search.sweeps import rule_count
from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.rules import parse_rule
from tilelife.rules.any_rule import AnyRule
from tilelife.spaces.named_patches import patch
from tilelife.spaces.patches.kinds import kind_of

DEFAULT_SOUPS = 20_000
DEFAULT_SOUPS_IN_SWEEP = 200
DEFAULT_RULES = 1_000

_SOUPS_PER_JOB = 50_000


@dataclass
class RulePlan(Plan[RuleJob, RuleResult, PatchReport]):
    setting: Setting
    rule: AnyRule
    soups: int

    work = staticmethod(jobs.search_rule)

    @property
    def label(self) -> str:
        return f"{self.rule} on {self.setting['patch']}"

    @property
    def command(self) -> str:
        return _command(self.setting, "--rule", self.rule, "--soups", self.soups)

    @property
    def jobs(self) -> list[RuleJob]:
        rule, reach = str(self.rule), self.rule.reach
        return [
            {**self.setting, "rule": rule, "reach": reach, "first_soup": a, "soups": b - a}
            for a, b in spans(self.soups, _SOUPS_PER_JOB)
        ]

    def report(self, results: Sequence[RuleResult]) -> PatchReport:
        periods = Counter[int]()
        for period, count in (pair for result in results for pair in result["ash_periods"]):
            periods[period] += count
        oscillators = [each for result in results for each in result["oscillators"]]
        found: Found = {
            **self.setting,
            "rule": str(self.rule),
            "soups": self.soups,
            **_endings(results),  # type: ignore[typeddict-item]
            "longest_life": max(result["longest_life"] for result in results),
            "ash_periods": sorted(map(list, periods.items())),
            "oscillators": jobs.smallest_of_each_period(oscillators),
            "ships": _smallest([ship for result in results for ship in result["ships"]]),
        }
        return PatchReport(found, self.command)


@dataclass
class SweepPlan(Plan[SweepJob, SweepResult, PatchReport]):
    setting: Setting
    rules: int
    possible_rules: int
    soups: int

    work = staticmethod(jobs.sweep_rules)
    is_whole = staticmethod(jobs.has_every_rule)

    @property
    def label(self) -> str:
        return f"Rules on {self.setting['patch']}"

    @property
    def command(self) -> str:
        return _command(self.setting, "--rules", self.rules, "--soups", self.soups)

    @property
    def jobs(self) -> list[SweepJob]:
        return [
            {**self.setting, "first_soup": 0, "soups": self.soups, "first_rule": a, "rules": b - a}
            for a, b in spans(self.rules, max(1, _SOUPS_PER_JOB // self.soups))
        ]

    def report(self, results: Sequence[SweepResult]) -> PatchReport:
        verdicts = [verdict for result in results for verdict in result["rules"]]
        found: Found = {
            **self.setting,
            "rules": self.rules,
            "possible_rules": self.possible_rules,
            "soups": self.rules * self.soups,
            **_endings(verdicts),  # type: ignore[typeddict-item]
            "settling_rules": sum(verdict["settled"] == self.soups for verdict in verdicts),
            "ships": [ship for verdict in verdicts for ship in _smallest(verdict["ships"])[:1]],
        }
        return PatchReport(found, self.command)


def checked_plan(
    name: str,
    rule: str | None = None,
    rules: int | None = None,
    soups: int | None = None,
    neighbours: str | None = None,
    reading: str | None = None,
    seed: int = 0,
    level: int | None = None,
) -> RulePlan | SweepPlan:
    """Fills in what the user left out, and refuses what cannot be searched."""
    if min(1 if soups is None else soups, 1 if rules is None else rules) < 1:
        raise TileLifeError("A search needs at least one soup and one rule.")
    kind = kind_of(name)
    setting = Setting(
        patch=kind.id,
        level=search_level(kind) if level is None else kind.level(level),
        neighbours=neighbours or "corner",
        reading=reading or "absolute",
        seed=seed,
        method=jobs.METHOD,
    )
    if rule is not None:
        # A board refuses a rule that is spelled for another space.
        level = setting["level"] if parse_rule(rule).needs_rings else 0
        board = Board(patch(kind.id, level), rule, neighbours=neighbours)
        if (plain := board.rule.unmarked) is not board.rule:
            raise TileLifeError(f"History's trails would hide every ship. Search under {plain}.")
        return RulePlan(setting, board.rule, soups or DEFAULT_SOUPS)
    stage = ground(kind.id, setting["level"], setting["neighbours"], 1).stage
    possible = rule_count(stage.largest_degree)
    rules = min(rules or DEFAULT_RULES, possible)
    return SweepPlan(setting, rules, possible, soups or DEFAULT_SOUPS_IN_SWEEP)


def _command(setting: Setting, *words: object) -> str:
    level = search_level(kind_of(setting["patch"]))
    usual = {"level": level, "neighbours": "corner", "reading": "absolute", "seed": 0}
    for option, value in setting.items():
        words += (f"--{option}", value) if usual.get(option, value) != value else ()
    return shlex.join(["tilelife", "search", "--tiling", setting["patch"], *map(str, words)])


def _endings(results: Sequence[Endings]) -> Endings:
    return Endings(
        settled=sum(result["settled"] for result in results),
        travelled=sum(result["travelled"] for result in results),
        grew=sum(result["grew"] for result in results),
        undecided=sum(result["undecided"] for result in results),
    )


def _smallest(ships: list[Traveller]) -> list[Traveller]:
    distinct = {str(ship["cells"]): ship for ship in ships}.values()
    return sorted(distinct, key=lambda ship: ship["largest_population"])[: jobs.SHIPS_PER_RULE]

"""`tilelife search` under a rule table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from tilelab.search.plan import Plan, spans
from tilelab.spreadsheets import Table
from tilelife.analysis.objects import TableShip, full_name_of
from tilelife.analysis.ships.table_finder import TableFinder
from tilelife.analysis.ships.wording import aligned
from tilelife.engine.automaton import Automaton
from tilelife.errors import LimitError, RuleError
from tilelife.patterns import write_rle
from tilelife.resolver import Resolver
from tilelife.rules.named_tables import read_table
from tilelife.rules.tables.rule import TableRule
from tilelife.spaces.grounds import space_on

FORMAT = METHOD = 1
SOUPS = 1000
SOUPS_A_JOB = 250
MOST_SOUPS = 1_000_000
MOST_ROWS = 20


class TableJob(TypedDict):
    """It holds the table's text, which workers cannot look up."""

    method: int
    table: str
    seed: int
    soups: tuple[int, int]


class TableResult(TypedDict):
    grew: int
    ships: list[tuple[TableShip, int]]


def work(job: TableJob) -> TableResult:
    finder, ships = TableFinder(read_table(job["table"]), job["seed"]), Counter[TableShip]()
    for number in range(*job["soups"]):
        ships.update(sorted(set(filter(None, finder.ships_of(number)))))
    return {"grew": finder.soups_that_grew, "ships": list(ships.items())}


@dataclass(frozen=True)
class TableReport:
    plan: "TablePlan"
    grew: int
    ships: Counter[TableShip]

    def _records(self) -> list[dict[str, object]]:
        table = self.plan.table
        return [
            {"name": ship.name, "tiling": table.tiling, "rule": table.name}
            | ship._asdict()
            | {"soups_with_it": count, "rle": write_rle(self._finder.pattern(ship))}
            | {"full_name": self._full_name(ship)}
            for ship, count in self.ships.most_common()
        ]

    def _full_name(self, ship: TableShip) -> str:
        return full_name_of(self._finder.sandbox, ship)

    @cached_property
    def _finder(self) -> TableFinder:
        return TableFinder(self.plan.table)

    def to_json(self, every_rule: bool = False) -> dict[str, object]:
        plan = self.plan
        setting = {"format": FORMAT, "tiling": plan.table.tiling, "rule": plan.table.name}
        soups = {"seed": plan.seed, "soups": plan.soups, "soups_that_grew": self.grew}
        return {**setting, **soups, "ships": self._records()}

    def table(self, every_rule: bool = False) -> Table:
        columns = ["name", "tiling", "rule", "period", "shift", "soups_with_it", "cells", "rle"]
        return Table.of([*columns, "full_name"], self._records())

    def summary(self) -> str:
        plan = self.plan
        lines = [f"{plan.table}: {plan.soups:,} small soups, of which {self.grew:,} grew", ""]
        rows = [
            [ship.name, str(ship.period), str(ship.shift), f"{count:,}", self._full_name(ship)]
            for ship, count in self.ships.most_common(MOST_ROWS)
        ]
        if not rows:
            return "\n".join([*lines, "No ship was found. That does not show that there is none."])
        lines += aligned(["name", "period", "shift", "soups with it", "full name"], rows)
        return "\n".join([*lines, "", f"--json gives all {len(self.ships):,}, each with its RLE."])


@dataclass(frozen=True)
class TablePlan(Plan[TableJob, TableResult, TableReport]):
    table: TableRule
    soups: int
    seed: int

    work = staticmethod(work)

    @property
    def label(self) -> str:
        return self.table.name

    @property
    def jobs(self) -> list[TableJob]:
        return [
            TableJob(method=METHOD, table=self.table.text, seed=self.seed, soups=soups)
            for soups in spans(self.soups, SOUPS_A_JOB)
        ]

    def report(self, results: Sequence[TableResult]) -> TableReport:
        ships = sum((Counter(dict(result["ships"])) for result in results), Counter[TableShip]())
        return TableReport(self, sum(result["grew"] for result in results), ships)


def checked_plan(
    table: TableRule,
    tiling: str | None,
    soups: int | None,
    neighbours: str | None,
    reading: str | None,
    seed: int,
) -> TablePlan:
    """Refuses options that the table cannot run under."""
    if table.grid:
        raise RuleError(f"The search runs on the plane, so leave {table.grid} off the rule.")
    if (soups or 0) > MOST_SOUPS:
        raise LimitError(f"A search under a rule table takes up to {MOST_SOUPS:,} soups.")
    space = space_on(Resolver().ground(tiling or table.neighbourhood.tiling))
    Automaton(space, table, neighbours or table.neighbours or "corner", "absolute")
    table.transitions([], reading or "absolute")
    return TablePlan(table, soups or SOUPS, seed)

"""The results of a plan's jobs, added up, as JSON or for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from tilelab.lattice_search.jobs import LatticeResult, home_of
from tilelab.lattice_search.tally import Tally
from tilelab.spreadsheets import Table, of_ships
from tilelife.analysis.found import Discovery, searchable_rule
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.wording import grower_table
from tilelife.analysis.objects import Form, full_name_of
from tilelife.analysis.sandbox import PlaneSandbox
from tilelife.analysis.ships.ship import Ship
from tilelife.analysis.ships.wording import SPEED_NOTE, aligned, ship_table
from tilelife.analysis.ships.zoo import Find, best_first

if TYPE_CHECKING:
    from tilelab.lattice_search.plans import LatticePlan

FORMAT = 1
MOST_ROWS = 20


@dataclass(frozen=True)
class LatticeReport:
    plan: "LatticePlan"
    tallies: list[Tally]
    finds: list[Find]
    census: Counter[Form]
    growers: Sequence[Grower] = ()
    """These come of a second search, in `tilelab.grower_search`."""

    @classmethod
    def of(cls, plan: "LatticePlan", results: Iterable[LatticeResult]) -> "LatticeReport":
        tallies: dict[int, Tally] = {}
        ships: dict[tuple[int, Form], Ship] = {}
        from_plain, from_any = Counter[tuple[int, Form]](), Counter[tuple[int, Form]]()
        census = Counter[Form]()
        home = home_of(plan.tiling, plan.own)
        for job, result in zip(plan.jobs, results, strict=True):
            first = job.get("rules", [0])[0]
            for number, tally in enumerate(result["tallies"], first):
                tallies[number] = tallies[number].plus(tally) if number in tallies else tally
            named = [Ship.from_json(ship, home) for ship in result["ships"]]
            for row, place, plain_soups, soups in result["finds"]:
                key = first + row, named[place].form
                ships.setdefault(key, named[place])
                from_plain[key] += plain_soups
                from_any[key] += soups
            census.update(dict(result["census"]))

        finds = []
        for key in sorted(ships):
            tally = tallies[key[0]]
            counts = from_plain[key], tally.plain, from_any[key], tally.soups
            finds.append(Find(replace(ships[key], rule=tally.rule), tally.growth, *counts))
        return cls(plan, list(tallies.values()), distinct(finds), census)

    def counts(self) -> dict[str, int]:
        """How many rules there were of each kind, and how many soups and ships."""
        growth = Counter(tally.growth for tally in self.tallies)
        with_glider = [tally for tally in self.tallies if tally.with_ship]
        return {
            "rules": len(self.tallies),
            "bounded": growth["bounded"],
            "undecided": growth["undecided"],
            "with_glider": len(with_glider),
            "pass_2005": sum(tally.passes_2005 for tally in with_glider),
            "pass_1994": sum(tally.passes_1994 for tally in with_glider),
            "soups_run": sum(tally.soups for tally in self.tallies),
            "ships": len(self.finds),
        }

    def to_json(self, every_rule: bool = False) -> dict[str, object]:
        """Of a sweep's rules, only those with a glider are listed, unless `every_rule`."""
        plan = self.plan
        every_rule |= plan.rule is not None
        return {
            "format": FORMAT,
            "tiling": plan.tiling,
            "neighbours": plan.neighbours,
            "reading": plan.reading,
            "seed": plan.seed,
            "soups": plan.soups,
            "counts": self.counts(),
            "rules": [tally.to_json() for tally in self.tallies if every_rule or tally.with_ship],
            "ships": [it.to_json() | {"full_name": _named(it.ship)} for it in self.finds],
            "growers": [
                {**it.to_json(), "full_name": _named(it, grows=True)} for it in self.growers
            ],
            "census": [
                {
                    "name": form.name,
                    "full_name": full_name_of(self._sandbox, form),
                    "kind": form.kind,
                    "period": form.period,
                    "count": count,
                    "cells": form.cells,
                }
                for form, count in self.census.most_common()
            ],
        }

    def table(self, every_rule: bool = False) -> Table:
        if not every_rule:
            columns, rows = of_ships(self.finds)
            named = zip(rows, self.finds, strict=True)
            return Table([*columns, "full_name"], ([*row, _named(it.ship)] for row, it in named))
        rules = [tally.to_json() for tally in self.tallies]
        return Table.of(list(rules[0]), rules)

    def summary(self) -> str:
        plan = self.plan
        lines = [f"{plan.tiling}, {plan.neighbours} neighbours, {plan.reading} reading"]
        lines += _verdict(self.tallies[0]) if plan.rule else _verdicts(self)
        if self.finds:
            names = (_named(find.ship) for find in self.finds)
            lines += ["", *_shortened(ship_table(self.finds), names)]
        else:
            lines += ["", "No ship was found. That does not show that there is none."]
        if self.growers:
            names = (_named(grower, grows=True) for grower in self.growers)
            lines += ["", "Growers", *_shortened(grower_table(self.growers), names)]
        if self.finds or self.growers:
            lines += ["", SPEED_NOTE]
        if self.census:
            rows = [[form.name, form.kind, f"{n:,}"] for form, n in self.census.most_common()]
            lines += ["", f"Ash of the first {plan.census:,} soups"]
            names = (full_name_of(self._sandbox, form) for form, _ in self.census.most_common())
            lines += _shortened(aligned(["object", "kind", "count"], rows), names)
        return "\n".join(lines)

    @cached_property
    def _sandbox(self) -> PlaneSandbox:
        """Of a search of one rule, which alone counts its ash."""
        plan = self.plan
        rule = searchable_rule(plan.rule or "")
        return PlaneSandbox(home_of(plan.tiling, plan.own), rule, plan.neighbours, plan.reading)


def _named(found: Discovery, grows: bool = False) -> str:
    return full_name_of(found.world, found.form, grows)


def distinct(finds: Iterable[Find]) -> list[Find]:
    """Each ship once, under the first of the rules that come nearest to Bays's conditions."""
    kept: dict[tuple[str, Form], Find] = {}
    for find in sorted(finds, key=lambda find: find.merit):
        kept.setdefault((find.ship.reading, find.ship.form), find)
    return best_first(kept.values())


def _verdict(tally: Tally) -> Iterator[str]:
    large = f"{tally.large.count('s')} of {len(tally.large)} large soups settled"
    yield f"{tally.rule}: {tally.soups:,} small soups, {tally.plain:,} of them plain"
    yield f"  growth             {tally.growth}" + ("" if tally.large == "g" else f" ({large})")
    yield f"  a glider exists    {'yes' if tally.with_ship else 'none found'}"
    yield f"  from plain soup    {tally.plain_with_ship:,} of {tally.plain:,}"
    yield f"  soups undecided    {tally.undecided:,}"
    for year, passes in ((1994, tally.passes_1994), (2005, tally.passes_2005)):
        yield f"  Bays's test, {year}  {'passed' if passes else 'not passed'}"


def _verdicts(report: LatticeReport) -> Iterator[str]:
    counts = report.counts()
    yield f"{counts['rules']:,} rules, up to {report.plan.soups:,} small soups each"
    for key, words in (
        ("bounded", "stay bounded"),
        ("undecided", "are undecided"),
        ("with_glider", "gave a glider"),
        ("pass_2005", "pass Bays's test of 2005: bounded (here, on the plane), with a glider"),
        ("pass_1994", "pass Bays's test of 1994: bounded, with a glider from plain soup"),
    ):
        yield f"{counts[key]:>9,} {words}"
    rows = [
        [tally.rule, f"{tally.plain_with_ship:,} of {tally.plain:,}", f"{tally.undecided:,}"]
        for tally in report.tallies
        if tally.passes_2005
    ]
    if rows:
        yield ""
        yield from _shortened(aligned(["rule", "plain soups with a glider", "undecided"], rows))


def _shortened(table: list[str], full_names: Iterable[str] | None = None) -> list[str]:
    shown, more = table[: MOST_ROWS + 1], len(table) - 1 - MOST_ROWS
    if full_names:
        width, column = max(map(len, shown)), chain(["full name"], full_names)
        shown = [f"{line:{width}}  {name}" for line, name in zip(shown, column, strict=False)]
    return [*shown, f"and {more:,} more: see --json"] if more > 0 else shown

"""Boils the campaign's reports down to the tables that are kept."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from tilelab.lattice_search import records, shapes
from tilelab.lattice_search.plans import SOUPS_IN_A_SWEEP
from tilelab.lattice_search.report import LatticeReport, distinct
from tilelab.lattice_search.tally import Tally
from tilelab.storage import write_files
from tilelife.analysis.ships import zoo
from tilelife.analysis.ships.zoo import Find
from tilelife.tilings.names import NAMES, TWINS

SHIPS_OF_A_UNIFORM_TILING = 120
SHIPS_OF_A_RULE = 10
SHIPS_OF_ANOTHER_TILING = 3
PASSING_COUNTS = ("plain_with_ship", "plain", "with_ship", "soups", "undecided")


def publish(reports: Mapping[str, Sequence[LatticeReport]], packages: Path) -> None:
    searches: list[dict[str, object]] = []
    # Where a rule was searched twice, the search with more soups has the last word.
    deepest: dict[tuple[str, str, str], tuple[str, Tally]] = {}
    singled_out: dict[str, list[Find]] = defaultdict(list)
    swept: dict[str, list[Find]] = defaultdict(list)
    shaped: list[shapes.ShapeRow] = []
    for part, report in ((name, it) for name in reports for it in reports[name]):
        plan = report.plan
        if part == shapes.PART:
            shaped += shapes.rows_of((find.ship for find in report.finds), plan.soups)
        setting = {"part": part, "tiling": plan.tiling, "reading": plan.reading}
        searches.append(
            {**setting, "rule": plan.rule or "", "soups": plan.soups, **report.counts()}
        )
        (singled_out if plan.rule else swept)[plan.tiling] += report.finds
        for tally in report.tallies:
            key = plan.tiling, plan.reading, tally.rule
            is_deeper = key not in deepest or tally.soups > deepest[key][1].soups
            if is_deeper and (tally.with_ship or plan.soups > SOUPS_IN_A_SWEEP):
                deepest[key] = part, tally

    def judged(finds: list[Find]) -> list[Find]:
        return [
            find._replace(growth=deepest[ship.tiling, ship.reading, ship.rule][1].growth)
            for find in sorted(finds, key=lambda find: -find.soups)
            for ship in [find.ship]
        ]

    tables: dict[str, list[Find]] = {table: [] for table in zoo.TABLES}
    for id in sorted(singled_out.keys() | swept.keys()):
        tables[zoo.table_of(id)] += _chosen(id, judged(singled_out[id]), judged(swept[id]))
    passing = [
        dict(zip(records.WORDS, (part, *key), strict=True))
        | {name: getattr(tally, name) for name in PASSING_COUNTS}
        for key, (part, tally) in deepest.items()
        if tally.passes_2005 and key[0] in NAMES and key[0] not in TWINS
    ]

    ships, lab = packages / "tilelife/analysis/ships/data", packages / "tilelab/lattice_search/data"
    for folder in (ships, lab):
        folder.mkdir(parents=True, exist_ok=True)
    texts = {ships / table: zoo.table_text(finds) for table, finds in tables.items()}
    texts[lab / records.SEARCHES] = records.table_text(searches[0], searches)
    texts[lab / records.PASSING] = records.table_text((*records.WORDS, *PASSING_COUNTS), passing)
    texts[lab / shapes.TABLE] = shapes.table_text(shaped)
    write_files({path: text.encode() for path, text in texts.items()})


def _chosen(id: str, singled_out: list[Find], swept: list[Find]) -> list[Find]:
    """The best of each rule that was searched by itself, and then the best of the sweeps."""
    by_rule: dict[str, list[Find]] = defaultdict(list)
    for find in singled_out:
        by_rule[find.ship.rule].append(find)
    most = SHIPS_OF_A_RULE if id in NAMES else SHIPS_OF_ANOTHER_TILING
    first = [find for finds in by_rule.values() for find in distinct(finds)[:most]]
    # Such a ship is listed again if a sweep found it a rule that does better in Bays's test.
    merits = {find.ship.form: find.merit for find in reversed(zoo.best_first(first))}
    others = [
        find
        for find in distinct(swept)
        if find.ship.form not in merits or find.merit < merits[find.ship.form]
    ]
    return zoo.best_first([*first, *others][:SHIPS_OF_A_UNIFORM_TILING])

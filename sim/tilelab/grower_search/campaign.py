"""The searches for growers whose results the site publishes, and the tables that they make."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from random import Random

from tilelab.grower_search.jobs import COLLISIONS, FLOTILLAS, SOUPS, SYMMETRIC
from tilelab.grower_search.plans import MOST_SHIPS, GrowerPlan, GrowerReport
from tilelab.grower_search.records import GrowerRow
from tilelab.lattice_search import records
from tilelab.lattice_search.campaign import LIFE
from tilelab.storage import write_files
from tilelife.analysis.found import counting_rule
from tilelife.analysis.growers import zoo
from tilelife.analysis.growers.grower import Grower
from tilelife.analysis.growers.kinds import GUN
from tilelife.analysis.objects import Form
from tilelife.analysis.ships.ship import Ship
from tilelife.analysis.ships.zoo import all_finds, finds_on
from tilelife.rules import parse_rule
from tilelife.rules.counting.rule import CountingRule
from tilelife.tilings import catalogue_ids
from tilelife.tilings.names import NAMES, TRIANGULAR, TWINS

# The rule of Guttesen's gun, and two in which Bays's may be, with how many soups of each kind.
# Soups on triangles settle soon, and so are far cheaper.
HUNTED = {("3.6.3.6", LIFE): 2**17, (TRIANGULAR, "B3/S27"): 2**23, (TRIANGULAR, "B3/S278"): 2**20}
HUNTED_COLLISIONS = 2**14
# Under each of Bays's rules, under each other rule and reading that the zoo has for a uniform
# tiling or dual, and under Life on the rest.
HUNTED_FLOTILLAS, OTHER_FLOTILLAS, LIFE_FLOTILLAS = 24_576, 128, 320
# Rules that gave guns on uniform tilings, and so may on tilings that are made of the same pieces.
ARMED = "B2,10/S2,4,6,8,12", "B479/S045679", "B4,10/S0,3,4,5,6,9,10,12", "B4,9/S0,3,4,5,6,11"
RULES, RULES_FOR_GUNS = 1024, 4096
COMMONEST = 40  # of a tiling's ships
# The chances that a rule has a count which its ship can do without.
SPARE_BIRTH, SPARE_SURVIVAL = 0.3, 0.35
GUNS_OF_A_TILING = 6
OTHERS_OF_A_KIND = 3


def parts() -> dict[str, list[GrowerPlan]]:
    """The rules and ships come from the tables of the search for ships."""
    ids = [id for id in NAMES if id not in TWINS and _ships_on(id)]
    two_uniform = [id for id in catalogue_ids() if id.startswith("k2")]
    borrowed = rules_with_ships("3.12.12", 128) + rules_with_ships("3.3.3.4.4", 128)
    bounded = tuple(row["rule"] for row in records.passing() if row["tiling"] == TRIANGULAR)
    drawn = {id: rules_with_ships(id, RULES_FOR_GUNS) for id in ids}
    return {
        "growers": [GrowerPlan(id, rules_with_ships(id, RULES), SOUPS, 96) for id in ids],
        "kin": [
            GrowerPlan(id, rules, SOUPS, count, guns=True)
            for rules, count in ((ARMED, 1024), (borrowed, 96))
            for id in two_uniform
        ],
        "guns": [
            GrowerPlan(id, drawn[id], starts, 192, guns=True)
            for id in ids
            for starts in (SOUPS, SYMMETRIC)
        ],
        "triangles": [
            GrowerPlan(TRIANGULAR, rules, starts, count, guns=True)
            for rules, count in ((bounded, 16_384), (drawn[TRIANGULAR], 2048))
            for starts in (SOUPS, SYMMETRIC)
        ],
        "hunted": [plan for id, rule in HUNTED for plan in _hunt(id, rule)],
        FLOTILLAS: list(_flotillas()),
    }


def rules_with_ships(id: str, draws: int) -> tuple[str, ...]:
    """A gun needs something to fire, so each rule is drawn from the range of a recorded ship."""
    random, rules = Random(id), []
    ranges = [
        (counting_rule(ship.least_rule), counting_rule(ship.greatest_rule))
        for ship in _ships_on(id)[:COMMONEST]
    ]
    for _ in range(draws):
        least, greatest = random.choice(ranges)
        birth, survival = (
            needed | {n for n in sorted(allowed) if random.random() < chance}
            for needed, allowed, chance in (
                (least.birth, greatest.birth, SPARE_BIRTH),
                (least.survival, greatest.survival, SPARE_SURVIVAL),
            )
        )
        rules.append(str(CountingRule(birth, survival)))
    return tuple(dict.fromkeys(rules))


def _ships_on(id: str) -> list[Ship]:
    return [find.ship for find in finds_on(id) if find.ship.reading == "absolute"]


def _flying(id: str, rule: str) -> tuple[Form, ...]:
    parsed = parse_rule(rule)
    return tuple(dict.fromkeys(it.form for it in _ships_on(id) if it.flies_in(parsed)))[:MOST_SHIPS]


def _hunt(id: str, rule: str) -> Iterator[GrowerPlan]:
    for starts in (SOUPS, SYMMETRIC):
        yield GrowerPlan(id, (rule,), starts, HUNTED[id, rule])
    yield GrowerPlan(id, (rule,), COLLISIONS, HUNTED_COLLISIONS, _flying(id, rule))


def _flotillas() -> Iterator[GrowerPlan]:
    bays = [key for key in HUNTED if key[0] == TRIANGULAR]
    for id, rule in bays:
        yield GrowerPlan(id, (rule,), FLOTILLAS, HUNTED_FLOTILLAS, _flying(id, rule))
    others = defaultdict(list)
    for ship, *_ in all_finds():
        others[ship.tiling, ship.rule, ship.reading].append(ship.form)
    for (id, rule, reading), forms in others.items():
        if (id, rule) not in bays and id not in TWINS:
            count = OTHER_FLOTILLAS if id in NAMES else LIFE_FLOTILLAS
            yield GrowerPlan(
                id, (rule,), FLOTILLAS, count, tuple(forms[:MOST_SHIPS]), reading=reading
            )


def publish(reports: Mapping[str, Sequence[GrowerReport]], packages: Path) -> None:
    rows = []
    growers: dict[bool, list[Grower]] = {False: [], True: []}
    for part, (plan, steady, periods, found) in (
        (name, it) for name in reports for it in reports[name]
    ):
        growers[part == FLOTILLAS] += found
        rows.append(
            GrowerRow(
                part=part,
                tiling=plan.tiling,
                reading=plan.reading,
                rule=plan.rules[0] if len(plan.rules) == 1 else "",
                starts=plan.starts,
                rules=len(plan.rules),
                soups=plan.count,
                steady=steady,
                growers=len(found),
                periods=" ".join(map(str, periods)),
            )
        )
    chosen = with_flotillas(_chosen(growers[False], OTHERS_OF_A_KIND), growers[True])
    texts = {
        packages / "tilelife/analysis/growers" / zoo.TABLE: zoo.table_text(chosen),
        packages / "tilelab/grower_search/data/searches.tsv": records.table_text(rows[0], rows),
    }
    for path in texts:
        path.parent.mkdir(parents=True, exist_ok=True)
    write_files({path: text.encode() for path, text in texts.items()})


def with_flotillas(chosen: list[Grower], found: list[Grower]) -> list[Grower]:
    """What flotillas gave is added, and takes no other grower's place or name."""
    known, order = {(it.tiling, it.species) for it in chosen}, [*NAMES, *catalogue_ids()]
    found = [it for it in found if (it.tiling, it.species) not in known]
    new = _chosen([it for it in found if it.tiling in NAMES], 1)
    # Many of the other tilings have the strips of 3.6.3.6, and its puffer with them.
    others = {it.species: it for it in reversed(zoo.distinct(found)) if it.tiling not in NAMES}
    for _, alike in groupby(zoo.distinct(others.values()), key=lambda it: it.kind):
        new += islice(alike, OTHERS_OF_A_KIND)
    new = [it for it in new if it.name not in {old.name for old in chosen}]
    return sorted(chosen + new, key=lambda grower: order.index(grower.tiling))


def _chosen(growers: list[Grower], others: int) -> list[Grower]:
    """The smallest few of each kind on each tiling. A hunted rule has places of its own."""
    kept: dict[object, Grower] = {}
    taken = Counter[object]()
    tidied = (replace(it, rule=zoo.as_recorded(parse_rule(it.rule), it)) for it in growers)
    for grower in zoo.distinct(tidied):
        hunted = grower.rule if (grower.tiling, grower.rule) in HUNTED else None
        shelf, species = (
            (grower.tiling, grower.reading, hunted, grower.kind),
            (grower.tiling, grower.species),
        )
        most = GUNS_OF_A_TILING if grower.kind == GUN else OTHERS_OF_A_KIND if hunted else others
        if (hunted, species) not in kept and taken[shelf] < most:
            kept[hunted, species] = grower
            taken[shelf] += 1
    return list(kept.values())

"""One job: some rules, some soups, and the replay of whatever flew out of them."""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.ship_filter import Integers
from tilelab.lattice_search.soup_queue import GREW, UNDECIDED
from tilelab.lattice_search.soups import is_plain
from tilelab.lattice_search.tally import Tally, mostly_settled
from tilelab.lattice_search.trials import Candidate, Outcome, run_trials
from tilelab.search.sweeps import per_shape_rules, simplest_rules
from tilelife.analysis.found import searchable_rule
from tilelife.analysis.objects import Form, at_origin
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters, objects_in
from tilelife.analysis.ships.ship import Ship, ShipJson
from tilelife.rules import AnyRule
from tilelife.tilings import Tile, Tiling, tiling

# Raised whenever a job would give a different result, so that old results are not resumed.
METHOD = 2

# A sweep names only the smallest ships of each rule: some rules have endless variety.
SHIPS_OF_A_TAME_RULE = 3
SHIPS_OF_A_WILD_RULE = 1
SHIPS_OF_A_LONE_RULE = 200
ASH_GENERATIONS = 12
ASH_PATIENCE = 120


class LatticeJob(TypedDict):
    method: int
    tiling: str
    neighbours: str
    reading: str
    seed: int
    own: NotRequired[str]
    rule: NotRequired[str]
    rules: NotRequired[tuple[int, int]]
    soups: tuple[int, int]
    census: int


class LatticeResult(TypedDict):
    tallies: list[Tally]  # one for each rule
    ships: list[ShipJson]
    # The rule's row, the place in `ships`, plain soups that gave it, and all that did.
    finds: list[tuple[int, int, int, int]]
    census: list[tuple[Form, int]]


def home_of(id: str, own: str | None) -> Tiling:
    """A job carries a user's own tiling as JSON, and names any other."""
    return Tiling.from_json(own) if own else tiling(id)


def work(job: LatticeJob) -> LatticeResult:
    home = home_of(job["tiling"], job.get("own"))
    rules = _rules(job, home)
    ground = Terrain.of(PlaneSandbox(home, rules[0], job["neighbours"]))
    numbers = np.arange(*job["soups"])
    tables = ground.tables(rules, job["reading"])
    outcome = run_trials(ground, tables, job["seed"], numbers, job["census"])
    plain = is_plain(numbers)
    plain_soups = set(np.flatnonzero(plain).tolist())

    def sandbox(row: int) -> PlaneSandbox:
        return PlaneSandbox(ground.tiling, rules[row], job["neighbours"], job["reading"])

    sighted: dict[int, dict[int, list[Candidate]]] = defaultdict(lambda: defaultdict(list))
    for sighting in outcome.sightings:
        sighted[sighting.rule][sighting.fingerprint].append(sighting)
    ash = sighted[0].pop(0, [])

    ships: dict[Ship, int] = {}
    replayed: dict[int, list[Ship]] = {}
    finds = []
    with_ship = np.zeros((2, len(rules)), np.int64)
    for row, by_fingerprint in sorted(sighted.items()):
        soups_of = {key: {seen.soup for seen in group} for key, group in by_fingerprint.items()}
        ranked = sorted(
            (soups_of[key].isdisjoint(plain_soups), len(group[0].cells), key)
            for key, group in by_fingerprint.items()
        )
        most = SHIPS_OF_A_TAME_RULE if mostly_settled(outcome.large[row]) else SHIPS_OF_A_WILD_RULE
        gave: dict[Ship, set[int]] = defaultdict(set)
        for *_, key in ranked[: most if len(rules) > 1 else SHIPS_OF_A_LONE_RULE]:
            if key not in replayed or not all(ship.flies_in(rules[row]) for ship in replayed[key]):
                replayed[key] = _replay(sandbox(row), by_fingerprint[key][0])
            for ship in replayed[key]:
                gave[ship] |= soups_of[key]
        for ship, soups in gave.items():
            place = ships.setdefault(ship, len(ships))
            finds.append((row, place, len(soups & plain_soups), len(soups)))
        if gave:
            soups = set().union(*soups_of.values())
            with_ship[:, row] = len(soups & plain_soups), len(soups)

    return {
        "tallies": _tallies(rules, outcome, plain[outcome.soup], with_ship),
        "ships": [ship.to_json() for ship in ships],
        "finds": finds,
        "census": _census(sandbox(0), ash),
    }


def is_whole(job: LatticeJob, result: LatticeResult) -> bool:
    """Whether a stored result has a row for each rule, and each find its ship."""
    rows = range(len(range(*job.get("rules", (0, 1)))))
    return len(result["tallies"]) == len(rows) and all(
        row in rows and 0 <= at < len(result["ships"]) for row, at, *_ in result["finds"]
    )


def _rules(job: LatticeJob, home: Tiling) -> list[AnyRule]:
    if "rule" in job:
        return [searchable_rule(job["rule"])]
    start, stop = job["rules"]
    ground = Terrain(home, job["neighbours"])
    if job["reading"] == "per-shape":
        degrees = {sides: degree for degree, sides in ground.kinds}
        return list(islice(per_shape_rules(degrees, job["seed"], start), stop - start))
    return list(islice(simplest_rules(max(ground.degrees), start), stop - start))


def _cells(sighting: Candidate) -> States:
    cells = sighting.cells
    return dict.fromkeys(zip(cells[::3], cells[1::3], cells[2::3], strict=True), 1)


def _replay(sandbox: PlaneSandbox, sighting: Candidate) -> list[Ship]:
    cycles = objects_in(sandbox, _cells(sighting))
    return [Ship.of(sandbox, cycle) for cycle in cycles if any(cycle.shift)]


def _tallies(
    rules: list[AnyRule], outcome: Outcome, plain: NDArray[np.bool_], with_ship: Integers
) -> list[Tally]:
    fate = outcome.fate
    counts = [
        np.bincount(outcome.rule[chosen], minlength=len(rules)).tolist()
        for chosen in (fate >= 0, plain, fate == GREW, fate == UNDECIDED)
    ]
    rows = zip(map(str, rules), outcome.large, *counts, *with_ship.tolist(), strict=True)
    return [Tally(*row) for row in rows]


def _census(sandbox: PlaneSandbox, ash: list[Candidate]) -> list[tuple[Form, int]]:
    @cache
    def forms(cluster: frozenset[Tile]) -> list[Form]:
        return [
            Form.least(sandbox, cycle)
            for cycle in objects_in(sandbox, dict.fromkeys(cluster, 1), ASH_PATIENCE)
        ]

    census = Counter(
        form
        for sighting in ash
        for cluster in clusters(sandbox, _cells(sighting), ASH_GENERATIONS)
        for form in forms(frozenset(at_origin(cluster)))
        if form.kind != "ship"
    )
    return sorted(census.items())

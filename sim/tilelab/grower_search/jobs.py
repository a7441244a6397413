"""One job: some rules, some starts, and the reduction of the few that grow most promisingly.

Soups are sieved by the bit-sliced search, and those that fired or did not settle are run alone. A
run is an explosion above 3,000 tiles, or above `CROWD` and a gain of 4 tiles a generation.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, groupby, islice
from random import Random
from typing import NamedTuple, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from tilelab.grower_search.collisions import collision, flights_of
from tilelab.grower_search.flotillas import flotilla
from tilelab.grower_search.sandbox import KernelSandbox, plane_of
from tilelab.lattice_search.arena import Terrain
from tilelab.lattice_search.growth_filter import rhythms
from tilelab.lattice_search.jobs import home_of
from tilelab.lattice_search.ship_filter import Integers
from tilelab.lattice_search.soup_queue import SETTLED
from tilelab.lattice_search.soups import Soups, small_soups, symmetric_soups
from tilelab.lattice_search.trials import SMALL, SWEPT, run_heat
from tilelife.analysis.found import searchable_rule
from tilelife.analysis.growers.grower import GrowerJson
from tilelife.analysis.growers.reduction import PATIENCE, Reducer
from tilelife.analysis.objects import Form
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.work import finished

# Raised when old results must not be resumed. One that only missed a grower is still a sample.
METHOD = 1

STARTS = SOUPS, SYMMETRIC, COLLISIONS, FLOTILLAS = "soups", "symmetric", "collisions", "flotillas"
OF_SHIPS = {COLLISIONS: collision, FLOTILLAS: flotilla}
CROWD = 30  # neighbourhoods, which a soup may have beyond its steady gain
FIRST_LOOK = 128
PATIENCE_IN_A_SWEEP = 1000
FLOTILLA_PERIODS = 100  # of its slowest ship, since a flotilla's own period may be many of those
VOLLEY = 12  # ships from one soup, which suggest a gun
LEAST_VOLLEY = 5  # the same, where only guns are sought
WILD = 0.25  # the share of unsettled soups past which only volleys are followed up
TASTERS = 12  # soups, of which half must settle if a rule is to be searched for guns
RESTING = 12  # generations, after which most debris is as it was
FOLLOWED_IN_A_SWEEP = 4  # of each rule's volleys, and as many of its other soups
REDUCED = 5  # of a job's volleys, and as many of its other starts


class GrowerJob(TypedDict):
    growers: int  # the method
    tiling: str
    neighbours: str
    reading: str
    seed: int
    own: NotRequired[str]
    rules: list[str]
    starts: str
    numbers: tuple[int, int]
    ships: list[Form]
    guns: NotRequired[bool]  # whether wild rules and puffers are passed over


class GrowerResult(TypedDict):
    steady: int  # starts that were seen to grow at a steady rate
    periods: list[int]  # of their populations
    growers: list[GrowerJson]


class Lead(NamedTuple):
    """A start that grows steadily. Those that sort first are the simplest."""

    is_volley: bool
    period: int
    gain: int
    effort: int
    rule: int
    start: int


def work(job: GrowerJob) -> GrowerResult:
    home = home_of(job["tiling"], job.get("own"))
    rules = list(map(searchable_rule, job["rules"]))
    sandboxes = [PlaneSandbox(home, it, job["neighbours"], job["reading"]) for it in rules]
    ground = Terrain.of(sandboxes[0])
    tables = ground.tables(rules, job["reading"])
    if job.get("guns") and len(rules) > 1:
        tame = _tame(ground, tables, job["seed"])
        sandboxes, tables = [sandboxes[row] for row in tame], tables[tame]
        if not sandboxes:
            return {"steady": 0, "periods": [], "growers": []}
    numbers, least = np.arange(*job["numbers"]), FIRST_LOOK
    most = PATIENCE_IN_A_SWEEP if len(rules) > 1 else PATIENCE
    if arrange := OF_SHIPS.get(job["starts"]):
        flights = flights_of(sandboxes[0], job["ships"])
        starts = [sorted(arrange(home, flights, Random(f"{job['seed']} {n}"))) for n in numbers]
        tiles = np.array(list(chain.from_iterable(starts)), np.int64).reshape(-1, 3)
        soups = Soups(tiles, np.cumsum([0, *map(len, starts)]))
        if job["starts"] == COLLISIONS:
            least += 2 * max(phases[0].lead for phases in flights)
        else:
            most = max(most, FLOTILLA_PERIODS * max(map(len, flights)))
        rule, soup = 0 * numbers, np.arange(len(numbers))
        is_volley = np.zeros(len(numbers), np.bool_)
    else:
        make = symmetric_soups if job["starts"] == SYMMETRIC else small_soups
        soups = make(ground, job["seed"], numbers)
        rule, soup, is_volley = _suspects(ground, tables, soups, len(rules) > 1, "guns" in job)

    plane = plane_of(ground)
    field, placed = plane.field, plane.numbers_of(soups.tiles)
    crowd = round(CROWD * ground.neighbourhood)
    found = rhythms(field, tables, rule, soup, placed, soups.start, least, most, crowd)
    leads = sorted(
        Lead(volley, period, gain, since + population, row, start)
        for (period, gain, since, population), volley, row, start in zip(
            found.tolist(), is_volley.tolist(), rule.tolist(), soup.tolist(), strict=True
        )
        if gain
    )

    reducer = lru_cache(maxsize=1)(lambda row: Reducer(KernelSandbox(sandboxes[row])))

    def cells(lead: Lead) -> States:
        tiles = soups.tiles[soups.start[lead.start] : soups.start[lead.start + 1]]
        return dict.fromkeys(map(tuple, tiles.tolist()), 1)

    def is_wanted(lead: Lead) -> bool:
        return not job.get("guns") or _may_fire(reducer(lead.rule).sandbox, cells(lead), lead)

    growers = []
    for lead in _chosen(leads, is_wanted):
        growers += finished(reducer(lead.rule).growers_in(cells(lead), 2 * most, least))
    return {
        "steady": len(leads),
        "periods": sorted({lead.period for lead in leads}),
        "growers": [grower.to_json(in_full=False) for grower in dict.fromkeys(growers)],
    }


def _tame(ground: Terrain, tables: NDArray[np.uint8], seed: int) -> list[int]:
    """An explosion costs as much as ten soups that settle."""
    rule, soup = np.indices((len(tables), TASTERS)).reshape(2, -1)
    fate, _ = run_heat(ground, tables, SWEPT, small_soups(ground, seed, soup[:TASTERS]), rule, soup)
    return [*map(int, np.flatnonzero((fate == SETTLED).reshape(-1, TASTERS).mean(axis=1) >= 0.5))]


def _may_fire(sandbox: PlaneSandbox, cells: States, lead: Lead) -> bool:
    """Whether most of its gain is on the move."""
    periods, resting = 1 + 100 // lead.period, []
    for wait in (lead.effort, periods * lead.period):
        cells = finished(sandbox.after(cells, wait))
        resting.append(len(cells.keys() & finished(sandbox.after(cells, RESTING)).keys()))
    return RESTING % lead.period == 0 or 2 * (resting[1] - resting[0]) < periods * lead.gain


def _suspects(
    ground: Terrain, tables: NDArray[np.uint8], soups: Soups, is_sweep: bool, for_guns: bool
) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """The rules and soups that the small arena leaves in doubt, and which of them fired volleys."""
    shape = len(tables), len(soups.start) - 1
    rule, soup = np.indices(shape).reshape(2, -1)
    fate, log = run_heat(ground, tables, SWEPT if is_sweep else SMALL, soups, rule, soup)
    ships = np.bincount(np.array([trial for trial, _ in log], np.int64), minlength=len(rule))
    ships, unsettled = ships.reshape(shape), (fate != SETTLED).reshape(shape)
    is_volley = ships >= (LEAST_VOLLEY if for_guns else VOLLEY)
    if is_sweep:
        others = unsettled & ~is_volley & (unsettled.mean(axis=1) <= WILD)[:, None]
        chosen = np.logical_or(
            *(it & (it.cumsum(axis=1) <= FOLLOWED_IN_A_SWEEP) for it in (is_volley, others))
        )
    else:
        # Between two shots, a slow gun looks settled.
        chosen = unsettled | (ships > 0)
    rule, soup = map(np.ascontiguousarray, np.nonzero(chosen))
    return rule, soup, is_volley[chosen]


def _chosen(leads: list[Lead], is_wanted: Callable[[Lead], bool]) -> Iterator[Lead]:
    """One for each period and gain. Every period has a turn before any has two, longest first."""
    for _, alike in groupby(leads, key=lambda lead: lead.is_volley):
        turns = Counter[int]()
        ranked = []
        for _, (lead, *_) in groupby(alike, key=lambda lead: (lead.period, lead.gain)):
            turns[lead.period] += 1
            ranked.append((turns[lead.period], -lead.period, lead))
        yield from islice(filter(is_wanted, (lead for *_, lead in sorted(ranked))), REDUCED)

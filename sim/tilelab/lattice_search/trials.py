"""The course that every rule takes: large soups to test its growth, then small ones for ships."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search import soup_queue
from tilelab.lattice_search.arena import Arena, Terrain
from tilelab.lattice_search.ship_filter import LARGEST_CLUSTER, Integers
from tilelab.lattice_search.soup_queue import GREW, UNDECIDED, Trials
from tilelab.lattice_search.soups import Soups, farthest_centre, large_soups, small_soups
from tilelab.lattice_search.tally import FATE_LETTERS, mostly_settled


class Heat(NamedTuple):
    """One pass over some trials. Areas and populations are in neighbourhoods."""

    area: int
    crowd: int  # the population at which a soup has grown
    stop_at_rim: bool
    largest_cluster: int  # in tiles: anything bigger on the rim is not tried as a ship


# Lanes share the cost of every tile that any of them uses, so a trial gets more room only after
# it has outgrown less.
SMALL = Heat(150, 250, True, LARGEST_CLUSTER)
SCREEN = Heat(300, 75, False, 0)
MIDDLE = Heat(300, 250, True, 0)
LARGE = Heat(2000, 250, False, LARGEST_CLUSTER)
# Most clusters on the small arena's rim are the edge of an explosion, so a sweep gives up sooner.
SWEPT = SMALL._replace(largest_cluster=40)

Sifter = Callable[[Arena, Trials], tuple[Integers, Integers]]


class Candidate(NamedTuple):
    """A ship, or with fingerprint 0 the ash of a soup. `cells` is i, j, slot, i, j, slot..."""

    rule: int
    soup: int
    fingerprint: int
    cells: list[int]


class Outcome(NamedTuple):
    large: list[str]  # for each rule
    rule: Integers  # for each small soup that was run
    soup: Integers
    fate: Integers
    sightings: list[Candidate]


def bit_sliced(arena: Arena, trials: Trials) -> tuple[Integers, Integers]:
    return soup_queue.sift(arena.graph, arena.ground.field, trials, arena.bench())


@lru_cache(maxsize=3)
def _arena(ground: Terrain, area: int) -> Arena:
    margin = farthest_centre(ground) if area == SMALL.area else 0
    return Arena(ground, ground.radius(area) + margin)


def run_heat(
    ground: Terrain,
    tables: NDArray[np.uint8],
    heat: Heat,
    soups: Soups,
    rule: Integers,
    soup: Integers,
    is_growth_test: bool = False,
    keep_ash: int = 0,
    sift: Sifter = bit_sliced,
) -> tuple[Integers, Iterator[tuple[int, Candidate]]]:
    """The fate of each trial, which is a rule and a soup, and what was seen in which."""
    if not len(rule):
        return rule, iter(())
    arena = _arena(ground, heat.area)
    trials = Trials(
        rule=np.ascontiguousarray(rule),
        soup=np.ascontiguousarray(soup),
        tables=tables,
        soup_tiles=arena.numbers_of(soups.tiles),
        soup_start=soups.start,
        crowd=round(heat.crowd * ground.neighbourhood),
        stop_at_rim=heat.stop_at_rim,
        condemned=np.zeros(len(tables), np.bool_),
        condemn=is_growth_test,
        largest_cluster=heat.largest_cluster,
        keep_ash=0 if is_growth_test else keep_ash,
    )
    fates, log = sift(arena, trials)
    return fates, _read_log(log.tolist(), trials)


def run_trials(
    ground: Terrain,
    tables: NDArray[np.uint8],
    seed: int,
    numbers: Integers,
    keep_ash: int = 0,
    sift: Sifter = bit_sliced,
) -> Outcome:
    """Runs the soups with these numbers under every rule. Soups are named by their places."""
    is_sweep = len(tables) > 1

    run = partial(run_heat, ground, tables, keep_ash=keep_ash, sift=sift)
    soups = large_soups(ground, seed)
    # Soup by soup, so that a rule which grows on one is spared the others.
    soup, rule = np.indices((len(soups.start) - 1, len(tables))).reshape(2, -1)
    fate = np.full(len(rule), UNDECIDED)
    for heat in (SCREEN, MIDDLE, LARGE):
        again = (fate == UNDECIDED) & ~np.isin(rule, rule[fate == GREW])
        if heat is SCREEN:
            again &= soup == 0
        fate[again], _ = run(heat, soups, rule[again], soup[again], is_growth_test=True)
    large = [
        "g" if GREW in fates else "".join(FATE_LETTERS[fate] for fate in fates)
        for fates in fate.reshape(-1, len(tables)).T.tolist()
    ]

    is_tame = np.array([mostly_settled(fates) for fates in large])
    share = np.where(is_tame | (not is_sweep), len(numbers), -(-len(numbers) // 4))
    rule, soup = np.nonzero(np.arange(len(numbers)) < share[:, None])
    # Quiet trials go together, where no explosion keeps the whole arena awake.
    order = np.argsort(is_tame[rule], kind="stable")
    rule, soup = rule[order], soup[order]
    soups = small_soups(ground, seed, numbers)
    fate, log = run(SWEPT if is_sweep else SMALL, soups, rule, soup)

    # A soup that outgrows the small arena starts again in the large one.
    again = (fate == UNDECIDED) & is_tame[rule]
    sightings = [sighting for trial, sighting in log if not again[trial]]
    fate[again], log = run(LARGE, soups, rule[again], soup[again])
    # Sorted, so that nothing depends on which lane finished first.
    sightings += [sighting for _, sighting in log]
    return Outcome(large, rule, soup, fate, sorted(sightings))


def _read_log(log: list[int], trials: Trials) -> Iterator[tuple[int, Candidate]]:
    end = 0
    while end < len(log):
        trial, fingerprint, population = log[end : end + 3]
        start, end = end + 3, end + 3 + 3 * population
        rule, soup = trials.rule.item(trial), trials.soup.item(trial)
        yield trial, Candidate(rule, soup, fingerprint, log[start:end])

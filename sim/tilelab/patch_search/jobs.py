"""The two kinds of job: many soups under one rule, and a few under each of many."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from tilelab.patch_results import (
    Oscillator,
    RuleResult,
    RuleVerdict,
    Setting,
    SweepResult,
    Traveller,
)
from tilelab.patch_search import kernel, travellers
from tilelab.patch_search.kernel import ENDING, ENDINGS, GENERATION, PERIOD, TILE, Integers, Limits
from tilelab.patch_search.oscillators import oscillators
from tilelab.patch_search.sites import Sites, ground
from tilelab.search.sweeps import simplest_rules
from tilelife.rules import parse_rule
from tilelife.rules.any_rule import AnyRule

METHOD = 1

SHIPS_PER_RULE = 3
# Of the soups in a job that settle to one period, this many are split into oscillators.
ASHES_PER_PERIOD = 20


class Effort(NamedTuple):
    """How many tiles soups cover, in turn, and when to give one up."""

    sizes: tuple[int, ...]
    population: int
    generations: int


ONE_RULE = Effort((8, 16, 32, 64, 128, 256), 400, 10_000)
SWEEP = Effort((6, 12, 24, 48), 150, 1_000)


class SoupsJob(Setting):
    first_soup: int
    soups: int


class RuleJob(SoupsJob):
    rule: str
    reach: int


class SweepJob(SoupsJob):
    first_rule: int
    rules: int


def search_rule(job: RuleJob) -> RuleResult:
    place = ground(job["patch"], job["level"], job["neighbours"], job["reach"])
    trial = _Trial(place, parse_rule(job["rule"]), job, ONE_RULE)
    settled = trial.outcomes[trial.outcomes[:, ENDING] == kernel.SETTLED]
    return {
        **trial.verdict(),
        "longest_life": int(settled[:, GENERATION].max(initial=0)),
        "ash_periods": sorted(map(list, Counter(settled[:, PERIOD].tolist()).items())),
        "oscillators": trial.oscillators(),
    }


def sweep_rules(job: SweepJob) -> SweepResult:
    place = ground(job["patch"], job["level"], job["neighbours"], 1)
    rules = islice(simplest_rules(place.stage.largest_degree, job["first_rule"]), job["rules"])
    return {"rules": [_Trial(place, rule, job, SWEEP).verdict() for rule in rules]}


def has_every_rule(job: SweepJob, result: SweepResult) -> bool:
    return len(result["rules"]) == job["rules"]


class _Trial:
    def __init__(self, place: Sites, rule: AnyRule, job: SoupsJob, effort: Effort) -> None:
        self.place, self.rule, self.reading = place, str(rule), job["reading"]
        self.world = place.stage.under(rule, self.reading)
        self.limits = Limits(place.far, effort.population, effort.generations)
        sizes: Integers = np.array(effort.sizes, np.int32)
        self.recipe = place.sites, sizes, rule.soup_states
        self.seeds = np.arange(job["soups"]) + job["first_soup"] + (job["seed"] % 2**23 << 40)
        self.outcomes = kernel.run_soups(self.world, *self.recipe, self.seeds, self.limits)

    def verdict(self) -> RuleVerdict:
        endings = np.bincount(self.outcomes[:, ENDING], minlength=len(ENDINGS)).tolist()
        settled, travelled, grew, undecided = endings
        return RuleVerdict(
            rule=self.rule,
            settled=settled,
            travelled=travelled,
            grew=grew,
            undecided=undecided,
            ships=self._ships(),
        )

    def oscillators(self) -> list[Oscillator]:
        found: list[Oscillator] = []
        periods = self.outcomes[:, PERIOD]
        for whole in np.unique(periods[periods > 1]).tolist():
            for row in np.flatnonzero(periods == whole)[:ASHES_PER_PERIOD]:
                self._replay(row)
                for period, cells in oscillators(self.place.stage.adjacency, self.world, whole):
                    found.append({"period": period, "cells": sorted(map(list, cells.items()))})
        return smallest_of_each_period(found)

    def _ships(self) -> list[Traveller]:
        ships: list[Traveller] = []
        for row in np.flatnonzero(self.outcomes[:, ENDING] == kernel.TRAVELLED).tolist():
            self._replay(row)
            cells = travellers.fly_alone(self.place, self.world, int(self.outcomes[row, TILE]))
            if cells and (ship := travellers.confirm(self.place, self.rule, self.reading, cells)):
                ships.append(ship)
                if len(ships) == SHIPS_PER_RULE:
                    break
        return ships

    def _replay(self, row: int) -> None:
        middle = kernel.lay_numbered_soup(self.world, *self.recipe, self.seeds[row])
        kernel.run(self.world, self.world.places[middle], self.limits)


def smallest_of_each_period(found: list[Oscillator]) -> list[Oscillator]:
    smallest: dict[int, Oscillator] = {}
    for each in sorted(found, key=lambda each: (each["period"], len(each["cells"]))):
        smallest.setdefault(each["period"], each)
    return list(smallest.values())

"""The searches for two-state gliders whose results the site publishes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from tilelab.glider_findings import PATH, Design, DesignJob, FlightJob, SoupJob
from tilelab.glider_search.design import design
from tilelab.glider_search.flights import fly
from tilelab.glider_search.soups import try_rules
from tilelab.glider_search.tracks import plane_of
from tilelab.patch_search import campaign as patches
from tilelab.patch_search.plans import checked_plan
from tilelab.search.plan import OneJob, Parts, spans
from tilelife.patterns.examples import EXAMPLES
from tilelife.spaces.space import ENDLESS

RHOMBS, KITES = "penrose-rhomb", "penrose-kite-dart"
RANDOM_RULES = {"hat": 2_000, "spectre": 2_000, KITES: 2_000, RHOMBS: 2_000}
LEVELS = {"hat": 5, "spectre": 5, KITES: 9, RHOMBS: 9}
SOUPS_PER_RULE = 50
SOUPS_UNDER_A_FIND = 2_000
GENERATIONS = 100_000
FLIGHTS = 3

_RULES_PER_JOB = 1_000

RIBBONS = DesignJob(
    tiling=RHOMBS,
    track="ribbon",
    seed=1,
    tracks=200,
    steps=40,
    length=1,
    pace=1,
    memory=0,
    population=6,
    least_birth=2,
    conflicts=100_000,
)
LINE: DesignJob = {
    **RIBBONS, "tiling": KITES, "track": "line", "tracks": 1, "steps": 600, "memory": 1
}  # fmt: skip
WAKE: DesignJob = {**LINE, "track": "wake", "steps": 300, "population": 7, "least_birth": 1}
# As length, pace and memory.
_WAKE_WINDOWS = (3, 1, 0), (1, 1, 1), (1, 2, 1), (2, 1, 1), (2, 2, 0)
_WINDOWS = {"hat": _WAKE_WINDOWS, "spectre": (*_WAKE_WINDOWS, (4, 1, 0), (3, 2, 0))}


def design_jobs() -> list[DesignJob]:
    ribbons: list[DesignJob] = [{**RIBBONS, "population": most} for most in (6, 5, 4)]
    lines: list[DesignJob] = [{**LINE, "seed": seed} for seed in range(1, 9)]
    wakes: list[DesignJob] = [
        {**WAKE, "tiling": tiling, "length": length, "pace": pace, "memory": memory}
        for tiling, windows in _WINDOWS.items()
        for length, pace, memory in windows
    ]
    return ribbons + lines + wakes


def soup_jobs() -> list[SoupJob]:
    return [
        SoupJob(
            tiling=tiling,
            level=LEVELS[tiling],
            seed=1,
            first_rule=a,
            rules=b - a,
            soups=SOUPS_PER_RULE,
        )
        for tiling, rules in RANDOM_RULES.items()
        for a, b in spans(rules, _RULES_PER_JOB)
    ]


def flight_jobs(designs: Sequence[Design], tiling: str) -> list[FlightJob]:
    """For the find with the shortest rule: from its own starts, and from the library's."""
    finds = [each for each in designs if each["tiling"] == tiling and each["starts"]]
    if not finds:
        return []
    best = min(finds, key=lambda each: len(each["rule"]))
    rule, plane = best["rule"], plane_of(tiling)
    sights = [it.on_level(ENDLESS) for it in EXAMPLES.values() if it.rule == rule]
    starts = best["starts"][:FLIGHTS] + [sorted(map(plane.checked, it.cells)) for it in sights]
    return [FlightJob(tiling=tiling, rule=rule, cells=it, generations=GENERATIONS) for it in starts]


def parts() -> Parts[object]:
    return {
        "designs": [OneJob(design, job) for job in design_jobs()],
        "random-rules": [OneJob(try_rules, job) for job in soup_jobs()],
    }


def follow_ups(reports: Mapping[str, Sequence[object]]) -> Parts[object]:
    designs = msgspec.convert(reports["designs"], list[Design])
    flights = [job for tiling in RANDOM_RULES for job in flight_jobs(designs, tiling)]
    return {
        "flights": [OneJob(fly, job) for job in flights],
        "under-finds": [
            checked_plan(tiling, rule, soups=SOUPS_UNDER_A_FIND, level=LEVELS[tiling])
            for tiling, rule in {job["tiling"]: job["rule"] for job in flights}.items()
        ],
    }


def publish(reports: Mapping[str, Sequence[object]], packages: Path) -> None:
    patches.publish(reports, packages, PATH.name)

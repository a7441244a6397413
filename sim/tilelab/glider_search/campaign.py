"""The searches for two-state gliders whose results the site publishes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from tilelab.glider_findings import (
    FORMAT,
    PATH,
    Beam,
    BeamJob,
    ProofJob,
    Solved,
    SolverJob,
    SoupJob,
)
from tilelab.glider_search.beam import search
from tilelab.glider_search.design import design
from tilelab.glider_search.proofs import prove
from tilelab.glider_search.soups import try_rules
from tilelab.patch_search import campaign as patches
from tilelab.patch_search.plans import checked_plan
from tilelab.search.plan import OneJob, Parts, spans
from tilelife.patterns.examples import EXAMPLES

RHOMBS, KITES = "penrose-rhomb", "penrose-kite-dart"
RANDOM_RULES = {"hat": 2_000, "spectre": 2_000, KITES: 2_000, RHOMBS: 2_000}
LEVELS = {"hat": 5, "spectre": 5, KITES: 9, RHOMBS: 9}
SOUPS_PER_RULE = 50
SOUPS_UNDER_A_FIND = 2_000
GENERATIONS = 1_000
BEAMS = 8
# Spectres are the slowest to list, and more rings have proved nothing there.
RINGS = {RHOMBS: 6, KITES: 6, "hat": 6, "spectre": 3}
GLIDERS = {
    RHOMBS: "rhomb-glider",
    KITES: "kite-glider",
    "hat": "hardy-hat-glider",
}
"""The library's name for each tiling's `best_glider`."""

_RULES_PER_JOB = 1_000

RIBBONS = SolverJob(
    tiling=RHOMBS,
    track="ribbon",
    seed=1,
    tracks=200,
    steps=40,
    length=1,
    memory=0,
    population=6,
    least_birth=2,
    conflicts=100_000,
)
LINE: SolverJob = {
    **RIBBONS, "tiling": KITES, "track": "line", "tracks": 1, "steps": 600, "memory": 1
}  # fmt: skip
WAKES: SolverJob = {
    **RIBBONS, "tiling": "hat", "track": "wake", "seed": 7, "tracks": None, "steps": 4,
    "length": 3, "population": 7, "least_birth": 1, "conflicts": 300_000,
}  # fmt: skip


def design_jobs() -> list[SolverJob]:
    ribbons: list[SolverJob] = [{**RIBBONS, "population": most} for most in (6, 5, 4)]
    lines: list[SolverJob] = [{**LINE, "seed": seed} for seed in range(1, 9)]
    return [*ribbons, *lines, WAKES]


def beam_jobs() -> list[BeamJob]:
    return [
        BeamJob(tiling="spectre", seed=seed, width=2_000, population=5, speed=0.3, distance=120)
        for seed in range(1, BEAMS + 1)
    ]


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


def parts() -> Parts[object]:
    return {
        "designs": [OneJob(design, job) for job in design_jobs()],
        "beams": [OneJob(search, job) for job in beam_jobs()],
        "random-rules": [OneJob(try_rules, job) for job in soup_jobs()],
    }


def follow_ups(reports: Mapping[str, Sequence[object]]) -> Parts[object]:
    designs: list[Solved | Beam] = [
        *msgspec.convert(reports["designs"], list[Solved]),
        *msgspec.convert(reports["beams"], list[Beam]),
    ]
    jobs = [
        ProofJob(
            tiling=it["tiling"],
            rule=it["rule"],
            cells=it["cells"],
            rings=RINGS[it["tiling"]],
            generations=GENERATIONS,
        )
        for it in designs
        if it["outcome"] == "found"
    ]
    return {
        "proofs": [OneJob(prove, job) for job in jobs],
        "under-finds": [
            checked_plan(tiling, EXAMPLES[key].rule, soups=SOUPS_UNDER_A_FIND, level=LEVELS[tiling])
            for tiling, key in GLIDERS.items()
        ],
    }


def publish(reports: Mapping[str, Sequence[object]], packages: Path) -> None:
    patches.publish(reports, packages, PATH.name, FORMAT)

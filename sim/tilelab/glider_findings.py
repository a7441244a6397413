"""The recorded search for two-state gliders on aperiodic tilings. `tilelife campaign` remakes it.

The build reads it, so it needs neither Numba nor a SAT solver.
"""

from functools import cache
from pathlib import Path
from typing import Literal, TypedDict

import msgspec

from tilelab.patch_results import Endings, Found

PATH = Path(__file__).with_suffix(".json")
FORMAT = 2


class SoupJob(TypedDict):
    tiling: str
    level: int
    seed: int
    first_rule: int
    rules: int
    soups: int
    """For each rule."""


class SoupResult(Endings):
    classes: int
    crossed: list[tuple[str, list[int]]]
    """The rule and the tiles of each pattern that crossed the patch alone."""


class SolverJob(TypedDict):
    """`TrackWindows` and `RuleFormula` say what these mean."""

    tiling: str
    track: str
    seed: int
    tracks: int | None
    """How many, or None for all."""
    steps: int
    length: int
    memory: int
    population: int
    least_birth: int
    conflicts: int


class BeamJob(TypedDict):
    """Lengths are in tile widths."""

    tiling: str
    seed: int
    width: int
    """How many branches are kept."""
    population: int
    speed: float
    """The least."""
    distance: int


class DesignResult(TypedDict):
    outcome: Literal["found", "none", "open"]
    """The solver proves a "none". A job is "open" if its conflicts or its beam ran out first."""
    rule: str
    cells: list[tuple[int, int]]


class SolverResult(DesignResult):
    surroundings: int
    equations: int


class ProofJob(TypedDict):
    tiling: str
    rule: str
    cells: list[tuple[int, int]]
    rings: int
    generations: int
    """How long it is watched."""


class ProofResult(TypedDict):
    """The numbers are 0 unless it is immortal."""

    verdict: str
    reason: str
    fewest: int
    most: int
    """Live tiles, in any situation of the certificate."""
    distance: int
    """In edges, from the start to the nearest tile that is alive when the watch ends."""


class Solved(SolverJob, SolverResult):
    pass


class Beam(BeamJob, DesignResult):
    pass


class Judged(ProofJob, ProofResult):
    pass


class RandomRules(SoupJob, SoupResult):
    pass


class GliderFindings(TypedDict):
    format: Literal[2]
    designs: list[Solved]
    beams: list[Beam]
    under_finds: list[Found]
    """Soups under the rule of each tiling's glider in the library."""
    random_rules: list[RandomRules]
    proofs: list[Judged]


@cache
def glider_findings() -> GliderFindings:
    return msgspec.json.decode(PATH.read_bytes(), type=GliderFindings)


def best_glider(tiling: str) -> Judged:
    """Of those that are immortal, the one with the shortest rule."""
    proofs = [it for it in glider_findings()["proofs"] if it["tiling"] == tiling]
    return min((it for it in proofs if it["verdict"] == "immortal"), key=lambda it: len(it["rule"]))

"""The recorded search for two-state gliders on aperiodic tilings. `tilelife campaign` remakes it.

The build reads it, so it needs neither Numba nor a SAT solver.
"""

from functools import cache
from pathlib import Path
from typing import Literal, TypedDict

import msgspec

from tilelab.patch_results import Endings, Found

PATH = Path(__file__).with_suffix(".json")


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


class DesignJob(TypedDict):
    """`TrackWindows` and `RuleFormula` say what these mean."""

    tiling: str
    track: str
    seed: int
    tracks: int
    steps: int
    length: int
    pace: int
    memory: int
    population: int
    least_birth: int
    conflicts: int


class DesignResult(TypedDict):
    outcome: Literal["found", "none", "open"]
    """The solver proves a "none". A job is "open" if it used up its conflicts first."""
    surroundings: int
    rule: str
    starts: list[list[tuple[int, int]]]


class FlightJob(TypedDict):
    tiling: str
    rule: str
    cells: list[tuple[int, int]]
    generations: int


class FlightResult(TypedDict):
    flown: int
    """How many generations."""
    fewest: int
    most: int
    distance: int
    """In edges, from the start to the nearest tile that is alive at the end."""


class Design(DesignJob, DesignResult):
    pass


class Flight(FlightJob, FlightResult):
    pass


class RandomRules(SoupJob, SoupResult):
    pass


class GliderFindings(TypedDict):
    format: Literal[1]
    designs: list[Design]
    flights: list[Flight]
    under_finds: list[Found]
    """Soups under each rule that was flown."""
    random_rules: list[RandomRules]


@cache
def glider_findings() -> GliderFindings:
    return msgspec.json.decode(PATH.read_bytes(), type=GliderFindings)


def lasted(flight: Flight) -> bool:
    return flight["flown"] == flight["generations"]

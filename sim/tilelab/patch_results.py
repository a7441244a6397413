"""The JSON that a search on a patch gives. The build reads it too, so it needs no Numba."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

Pair = Annotated[list[int], Meta(min_length=2, max_length=2)]


class Setting(TypedDict):
    patch: str
    level: int
    neighbours: str
    reading: str
    seed: int
    method: int


class Traveller(TypedDict):
    tiling: str
    level: int
    neighbours: str
    reading: str
    rule: str
    period: int | None
    cells: list[Pair]
    generations: int
    largest_population: int


class Oscillator(TypedDict):
    period: int
    cells: list[Pair]


class Endings(TypedDict):
    settled: int
    travelled: int
    grew: int
    undecided: int


class RuleVerdict(Endings):
    rule: str
    ships: list[Traveller]


class RuleResult(RuleVerdict):
    longest_life: int
    ash_periods: list[Pair]
    oscillators: list[Oscillator]


class SweepResult(TypedDict):
    rules: list[RuleVerdict]


class Found(Setting, Endings):
    soups: int
    ships: list[Traveller]
    # Of one rule.
    rule: NotRequired[str]
    longest_life: NotRequired[int]
    ash_periods: NotRequired[list[Pair]]
    oscillators: NotRequired[list[Oscillator]]
    # Of a sweep.
    rules: NotRequired[int]
    possible_rules: NotRequired[int]
    settling_rules: NotRequired[int]


class AshJob(TypedDict):
    tiling: str
    tiles: int
    density: float
    soups: int


class AshResult(TypedDict):
    """Means, each with its standard error."""

    lifetime: tuple[float, float]
    ash: tuple[float, float]

"""Whether the objects on a glued board ever meet: each ship must be seen to go right round."""

from itertools import combinations, count
from math import gcd, lcm
from typing import NamedTuple

from tilelife.analysis.census.meetings import velocity_of
from tilelife.analysis.cycles import Cycle
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.spaces.surfaces.gluing import Surface
from tilelife.tilings import Tile


class _Band(NamedTuple):
    """The rows of the cover that an object can affect, and how many it climbs in a generation."""

    climb: float
    lowest: int
    highest: int


def lap_of(
    surface: Surface, sandbox: PlaneSandbox, cycles: list[Cycle[Tile]], seen_for: int
) -> int | None:
    """After how many generations the objects have met in every way that they can.

    It is 0 if they have already, and None if some have yet to pass along an open surface.
    """
    lap = lcm(*(it.period for it in cycles))
    if not any(any(it.shift) for it in cycles):
        return 0
    keep_pace = len({velocity_of(it.shift, it.period) for it in cycles}) == 1
    if keep_pace and surface.sheets == 1 and lap <= seen_for:
        return 0
    bands = []
    for cycle in cycles:
        time, steps = _steps_on_cover(surface, cycle)
        for sheet, step in enumerate(steps):
            sides = [(it, side) for it, side in zip(step, surface.periods, strict=True) if side]
            lap = lcm(lap, *(time * side // gcd(it, side) for it, side in sides))
            if not surface.is_closed:
                near = sandbox.near(set[Tile]().union(*cycle.phases))
                rows, slack = [surface.lift(tile)[sheet][1] for tile in near], abs(step[1]) * 2
                bands.append(_Band(step[1] / time, min(rows) - slack, max(rows) + slack))
    for lower, upper in combinations(sorted(set(bands)), 2):
        if lower.climb != upper.climb and lower.highest >= upper.lowest:
            return None
    return lap


def _steps_on_cover(surface: Surface, cycle: Cycle[Tile]) -> tuple[int, list[tuple[int, int]]]:
    """The least time in which it goes whole cells of the cover, and those on each sheet."""
    (i, j, slot), (di, dj) = min(cycle.phases[0]), cycle.shift
    before = surface.lift((i, j, slot))
    for times in count(1):
        pairs = list(zip(before, surface.lift((i + times * di, j + times * dj, slot)), strict=True))
        if all(old[2] == new[2] for old, new in pairs):
            break
    return times * cycle.period, [(new[0] - old[0], new[1] - old[1]) for old, new in pairs]


def foretold(
    surface: Surface, sandbox: PlaneSandbox, cycles: list[Cycle[Tile]], time: int
) -> States:
    """The board after so many generations, if nothing meets."""
    phases = (cycle.at(sandbox, time) for cycle in cycles)
    return {surface.canonical(tile): cells[tile] for cells in phases for tile in cells}

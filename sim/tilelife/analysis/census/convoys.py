"""Ships and puffers that fly so near a puffer's trail that no line parts them, and do no harm.

They are run alone with the trail, until all their periods have come round together. If each did
just what it does alone, then all are back as they were, further on, and so it goes on for ever.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from math import lcm

from tilelife.analysis.census.meetings import Velocity
from tilelife.analysis.census.runs import cells_in
from tilelife.analysis.census.sightings import AT_REST, Seen, Sighting
from tilelife.analysis.sandbox import Ends, PlaneSandbox
from tilelife.editing import translated
from tilelife.engine.soups.kernel import NoRoomError
from tilelife.tilings import Tile

_LONGEST_LAP = 1024
_MOST_PIECES = 2000


def owners_of(plane: PlaneSandbox, known: list[Seen]) -> list[int]:
    """A number for each, which those of one convoy share.

    The end of its trail is left out, since the proof needs that to be clear of all that moves.
    """
    owners, resting = list(range(len(known))), []
    fleets: dict[Velocity, list[int]] = {}
    for number, (it, _, _) in enumerate(known):
        if it.cycle and it.pace == AT_REST:
            resting += [number] * bool(it.tiles)
        elif it.bodies:
            fleets.setdefault(it.bodies[0].velocities[0], []).append(number)
    for velocity, fleet in fleets.items():
        has_source = any(known[number][0].source for number in fleet)
        if has_source and len(fleet) > 1 and len(known) <= _MOST_PIECES:
            with suppress(NoRoomError):
                for number in _convoy(plane, known, velocity, fleet, resting):
                    owners[number] = fleet[0]
    return owners


def _convoy(
    plane: PlaneSandbox, known: list[Seen], velocity: Velocity, fleet: list[int], resting: list[int]
) -> list[int]:
    """The fleet and its trails but for their ends, or nothing."""
    lap = lcm(*(body.period for number in fleet for body in known[number][0].bodies))
    if lap > _LONGEST_LAP:
        return []
    di, dj = (lap * it // velocity[2] for it in velocity[:2])

    @cache
    def alone(it: Sighting) -> dict[Tile, Ends]:
        plane.lay(cells_in(it.tiles, 1))
        return plane.trail(lap)

    def foretold(numbers: Iterable[int]) -> dict[Tile, Ends]:
        marks: dict[Tile, Ends] = {}
        for it, i, j in map(known.__getitem__, numbers):
            for tile, (first, last) in translated(alone(it), (i, j)).items():
                before, after = marks.get(tile, (0, 0))
                marks[tile] = first + before, last + after
        return marks

    def cells_of(number: int, di: int = 0, dj: int = 0) -> dict[Tile, int]:
        it, i, j = known[number]
        return translated(cells_in(it.tiles, 1), (i + di, j + dj))

    # From the front, a piece is in a trail if there will be another like it one lap further on.
    later, trail = cells_in(foretold(fleet), 1), []
    for number in sorted(resting, key=lambda n: -di * known[n][1] - dj * known[n][2]):
        if not lap % known[number][0].bodies[0].period and (
            cells_of(number, di, dj).items() <= later.items()
        ):
            trail.append(number)
            later |= cells_of(number)

    marks = foretold(fleet + trail)
    plane.lay(first := cells_in(marks, 0))
    moved = translated(first, (di, dj)).items()
    if plane.trail(lap) != marks or not moved <= later.items():
        return []
    left_behind = later.items() - moved
    if not left_behind <= {cell for number in trail for cell in cells_of(number).items()}:
        return []
    return fleet + [it for it in trail if left_behind.isdisjoint(cells_of(it).items())]

"""An object's shape apart from its tiling.

Two objects are congruent if one isometry carries the live tiles of the first onto those of the
second in every generation, once their phases are matched. They then have equal keys.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tilelife.spaces.space import Space, T

# Corners are compared to a thousandth of an edge. The offset keeps the simple fractions at which
# they lie away from the boundaries of rounding.
_FINENESS, _OFFSET = 1000, 0.2718


class Outline(NamedTuple):
    state: int
    centre: complex
    corners: list[complex]


Pose = Callable[[complex], complex]
Key = tuple[tuple[tuple[int, ...], ...], ...]


def outlines(space: Space[T], phases: Sequence[Mapping[T, int]]) -> list[list[Outline]]:
    """In the hyperbolic plane they are seen from one of the tiles, which is put in the middle."""
    ground, tiles = space.tiling, sorted(set().union(*phases))
    live = [tile for tile, state in phases[0].items() if state]
    drawn = space.brought_near(tiles, live)
    middle = 0j
    if space.is_curved and space.is_closed:
        centres = [complex(*ground.centre(tile)) for tile in live]
        middle = min(centres, key=lambda at: sum(abs(_slid(at, z)) for z in centres))

    def outline(tile: T, state: int) -> Outline:
        points = ground.centre(tile), *ground.polygon(tile)
        centre, *corners = (_slid(middle, complex(*point)) for point in points)
        return Outline(state, centre, corners)

    return [[outline(drawn[t], cells[t]) for t in cells if t in drawn] for cells in phases]


def congruence_key(
    space: Space[T], phases: Sequence[Mapping[T, int]], travel: complex = 0
) -> tuple[int, Key]:
    """Of one period, after which a ship has moved by `travel`."""
    velocity = travel / len(phases)
    # Seen from a ship's own frame, it is an oscillator.
    still = [
        [tile._replace(corners=[z - velocity * t for z in tile.corners]) for tile in phase]
        for t, phase in enumerate(outlines(space, phases))
    ]
    tiles = [tile for phase in still for tile in phase]
    poses = _curved_poses(tiles) if space.is_curved else _flat_poses(tiles, velocity)
    keys = (_posed(still, pose, flips) for pose in poses for flips in (False, True))
    return _rounded(abs(velocity)), min(keys)


def _flat_poses(tiles: list[Outline], velocity: complex) -> Iterable[Pose]:
    """About the mean corner, facing the way that it flies, or else each furthest corner."""
    corners = [z for tile in tiles for z in tile.corners]
    middle = sum(corners) / len(corners)
    furthest = max(abs(z - middle) for z in corners)
    ways = [z - middle for z in corners if abs(z - middle) > furthest - 1 / _FINENESS]
    for way in [velocity] if velocity else ways:
        yield partial(lambda spin, z: (z - middle) * spin, abs(way) / way)


def _curved_poses(tiles: list[Outline]) -> Iterable[Pose]:
    """About each of the most central tiles, facing each of its corners."""
    places = {tile.centre: tile.corners for tile in tiles}
    spread = {at: sum(abs(_slid(at, z)) for z in places) for at in places}
    for at, corners in places.items():
        if spread[at] < min(spread.values()) + 1e-6:
            for way in (_slid(at, corner) for corner in corners):
                yield partial(lambda at, spin, z: _slid(at, z) * spin, at, abs(way) / way)


def _posed(phases: list[list[Outline]], pose: Pose, flips: bool) -> Key:
    def rounded(tile: Outline) -> tuple[int, ...]:
        corners = map(pose, tile.corners)
        points = sorted((_rounded(z.real), _rounded(-z.imag if flips else z.imag)) for z in corners)
        return tile.state, *(part for point in points for part in point)

    cycle = tuple(tuple(sorted(map(rounded, phase))) for phase in phases)
    turned = [cycle[start:] + cycle[:start] for start in range(len(cycle))]
    # A ship may have its shape back before the tiling about it has, and that period is its own.
    period = (*turned, cycle).index(cycle, 1)
    return min(turned)[:period]


def _slid(middle: complex, z: complex) -> complex:
    """The move of the hyperbolic disc that brings `middle` to 0. For 0, none in any plane."""
    return (z - middle) / (1 - middle.conjugate() * z)


def _rounded(length: float) -> int:
    return round(length * _FINENESS + _OFFSET)

"""Symmetric soups, under apgsearch's names for their groups, on any periodic tiling."""

import re
from collections.abc import Iterator
from itertools import product
from math import dist
from random import Random

from tilelife.analysis.objects import turned
from tilelife.errors import PatternError
from tilelife.tilings import Point, Tile, Tiling
from tilelife.tilings.geometry import cross, minus
from tilelife.tilings.symmetry import Isometry, symmetries

_NAME = re.compile(r"([CD])(\d\d?)(?:_([+X]?)(\d{0,2}))?")
_NEAR = 1e-6


def orbits_in(tiling: Tiling, name: str, size: tuple[int, int]) -> list[set[Tile]]:
    """The tiles of a soup of this size, each with all its images."""
    group = _group(tiling, name)
    across, up = (range(-(side // 2), side - side // 2) for side in size)
    tiles = product(across, up, range(len(tiling.polygons)))
    orbits = ({turn.apply(tile) for turn in group} for tile in tiles)
    return list({min(orbit): orbit for orbit in orbits}.values())


def symmetric_soup(
    orbits: list[set[Tile]], density: float, seed: int, states: int
) -> dict[Tile, int]:
    chance = Random(seed).random
    chosen = [(orbit, 1 + int(chance() * states)) for orbit in orbits if chance() < density]
    return {tile: state for orbit, state in chosen for tile in orbit}


def _group(tiling: Tiling, name: str) -> list[Isometry]:
    """The number is the group's order. After it, + is a mirror along an axis of the lattice, x is
    none, and a last number says how many tiles meet at the centre."""
    groups = list(_groups(tiling))
    if found := _NAME.fullmatch(name.strip().upper()):
        letter, order, mirror, meeting = found.groups()
        for its_name, its_mirror, its_meeting, group in sorted(groups, key=_plainest):
            is_placed = mirror in (None, "", its_mirror) and meeting in (None, "", str(its_meeting))
            if its_name == letter + order and is_placed:
                return group
    names = sorted({it[0] for it in groups}, key=lambda it: (it[0], int(it[1:])))
    raise PatternError(
        f"{tiling.name} has no symmetry {name[:20]!r}. Choose from {', '.join(names)}"
    )


def _plainest(option: tuple[str, str, int, list[Isometry]]) -> tuple[int, str, int]:
    """Of two mirrors through the middle of an edge, the one along it keeps no tile in place."""
    _, mirror, meeting, group = option
    near = product(range(-2, 3), range(-2, 3), range(len(group[0].images)))
    return meeting, mirror, sum(turn.apply(tile) == tile for tile in near for turn in group)


def _groups(tiling: Tiling) -> Iterator[tuple[str, str, int, list[Isometry]]]:
    kinds = set()
    for centre, meeting in _centres(tiling):
        whole = [it for turn in symmetries(tiling) if (it := _about(tiling, turn, centre))]
        if (kind := (meeting, *(it.matrix for it in whole))) in kinds:
            continue
        kinds.add(kind)
        turns = [it for it in whole if not it.flips]
        for order in (n for n in range(1, len(turns) + 1) if len(turns) % n == 0):
            cyclic = [it for it in turns if abs(complex(*it.axes[0]) ** order - 1) < _NEAR]
            yield f"C{order}", "", meeting, cyclic
            for first in (it for it in whole if it.flips):
                spins = {it: complex(*it.axes[0]) / complex(*first.axes[0]) for it in whole}
                mirrors = [it for it in whole if it.flips and abs(spins[it] ** order - 1) < _NEAR]
                along = any(turned(axis, it) == axis for it in mirrors for axis in ((1, 0), (0, 1)))
                yield f"D{2 * order}", "+" if along else "X", meeting, cyclic + mirrors


def _centres(tiling: Tiling) -> Iterator[tuple[Point, int]]:
    """The middles of tiles and of edges, and the corners, each with how many tiles meet there."""
    for slot, neighbours in enumerate(tiling.adjacency("corner")):
        yield tiling.centre((0, 0, slot)), 1
        corners = tiling.polygon((0, 0, slot))
        others = [corner for tile in neighbours for corner in tiling.polygon(tile)]
        for (x, y), (u, v) in zip(corners, [*corners[1:], corners[0]], strict=True):
            yield ((x + u) / 2, (y + v) / 2), 2
            yield (x, y), 1 + sum(dist((x, y), other) < _NEAR for other in others)


def _about(tiling: Tiling, turn: Isometry, centre: Point) -> Isometry | None:
    """The same turn, followed by the step of the lattice that keeps a point in place."""
    (x, y), ((a, b), (c, d)), (across, up) = centre, turn.axes, tiling.basis
    back = minus(centre, (a * x + c * y + turn.shift[0], b * x + d * y + turn.shift[1]))
    i, j = cross(back, up) / cross(across, up), cross(across, back) / cross(across, up)
    if dist((i, j), (round(i), round(j))) > _NEAR:
        return None
    return turn._replace(images=tuple((p + round(i), q + round(j), n) for p, q, n in turn.images))

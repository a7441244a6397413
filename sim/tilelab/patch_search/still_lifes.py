"""Every still life of four tiles on a Penrose patch, under B3/S23."""

import cmath
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from typing import TypedDict

from tilelife.spaces import named_patches
from tilelife.spaces.graph import within
from tilelife.spaces.patches.model import Patch

Four = tuple[int, ...]

_TENTHS = [cmath.rect(1, cmath.tau * turn / 10) for turn in range(10)]


class StillLifeJob(TypedDict):
    tiling: str
    level: int


def listed(job: StillLifeJob) -> dict[str, list[Four]]:
    return {"shapes": four_tile_still_lifes(named_patches.patch(job["tiling"], job["level"]))}


def four_tile_still_lifes(patch: Patch) -> list[Four]:
    """One of each shape, up to turns and reflections, from as near the middle as it occurs."""
    shapes: dict[object, Four] = {}
    distances = [_rounded(abs(centre)) for centre in patch.geometry.centres]
    for four in sorted(_still_fours(patch), key=lambda four: max(distances[t] for t in four)):
        shapes.setdefault(_shape(patch, four), four)
    return list(shapes.values())


def _still_fours(patch: Patch) -> Iterator[Four]:
    """Each tile needs two live neighbours, so the four are a ring: a, b, d, c."""
    around = [set(each) for each in patch.corner]
    inside = set(range(patch.count)) - within(patch.corner, patch.rim, 1)
    for a in sorted(inside):
        later = {tile for tile in around[a] & inside if tile > a}
        rings = {
            tuple(sorted((a, b, c, d)))
            for b, c in combinations(later, 2)
            for d in around[b] & around[c] & inside
            if d > a
        }
        for four in sorted(rings):
            counts = Counter(chain.from_iterable(around[tile] for tile in four))
            if all(count != 3 or tile in four for tile, count in counts.items()):
                yield four


def _shape(patch: Patch, four: Four) -> str:
    """The least description of the four outlines, over every turn and reflection."""
    outlines = [patch.corners(tile) for tile in four]
    middle = sum(chain.from_iterable(outlines)) / sum(map(len, outlines))

    def form(turn: complex, flip: int) -> list[list[tuple[int, int]]]:
        turned = ([(corner - middle) * turn for corner in outline] for outline in outlines)
        return sorted(
            sorted((_rounded(z.real), _rounded(flip * z.imag)) for z in outline)
            for outline in turned
        )

    return str(min(form(turn, flip) for turn in _TENTHS for flip in (1, -1)))


def _rounded(value: float) -> int:
    return round(value * 1e4)

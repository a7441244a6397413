"""How long Life soups last, and how much they leave, on round boards of the same size."""

import heapq
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from statistics import fmean, stdev

import numpy as np

from tilelab.patch_results import AshJob, AshResult
from tilelab.patch_search import kernel
from tilelab.patch_search.stage import Stage
from tilelife.errors import LimitError
from tilelife.rules import parse_rule
from tilelife.spaces.graph import Graph
from tilelife.spaces.named_patches import patch
from tilelife.spaces.patches.kinds import kind_of
from tilelife.tilings import tiling

_UNTIL_SETTLED = kernel.Limits(math.inf, 2**31, 1_000_000)


def measure(job: AshJob) -> AshResult:
    """Ash is counted in the inner half, clear of the rim."""
    tiles = np.arange(job["tiles"], dtype=np.int32)
    inner = job["tiles"] // 2
    world = _stage(job["tiling"], job["tiles"]).under(parse_rule("B3/S23"), "absolute")
    lifetimes, ashes = [], []
    for soup in range(job["soups"]):
        kernel.lay_soup(world, tiles, job["density"], 1, round(job["density"] * 1e9) + soup)
        ending, lifetime, *_ = kernel.run(world, 0j, _UNTIL_SETTLED)
        if ending != kernel.SETTLED:
            raise LimitError(f"A soup on {job['tiling']} outlived {lifetime:,} generations.")
        lifetimes.append(lifetime)
        ashes.append(np.count_nonzero(world.states[:inner]) / inner)
    return {"lifetime": _estimate(lifetimes), "ash": _estimate(ashes)}


def round_board(name: str, count: int) -> Graph:
    """The `count` tiles nearest a point, nearest first, of a patch or of the square grid."""
    if name == "square":
        squares, side = tiling(name), range(-math.isqrt(count), math.isqrt(count))
        cells = heapq.nsmallest(count, product(side, side), key=lambda cell: math.hypot(*cell))
        numbers = {cell: number for number, cell in enumerate(cells)}
        steps = squares.adjacency("corner")[0]
        around = [[numbers.get((i + di, j + dj)) for di, dj, _ in steps] for i, j in cells]
    else:
        levels = enumerate(kind_of(name).counts)
        whole = patch(name, next(level for level, tiles in levels if tiles > 2 * count))
        places = {tile: number for number, tile in enumerate(whole.middle(count))}
        around = [list(map(places.get, whole.corner[tile])) for tile in places]
    adjacency = [[other for other in each if other is not None] for each in around]
    return Graph(name, adjacency, adjacency, [4] * count)


@lru_cache(maxsize=1)
def _stage(name: str, count: int) -> Stage:
    return Stage(round_board(name, count), "corner")


def _estimate(values: Sequence[float]) -> tuple[float, float]:
    error = stdev(values) / math.sqrt(len(values))
    return float(f"{fmean(values):.5g}"), float(f"{error:.5g}")

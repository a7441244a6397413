"""Runs soups one at a time on a wide plane, to see whose population rises at a steady rate.

This is only a quick filter: tilelife.analysis.growers reruns and classifies whatever passes.
"""

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search.ship_filter import Integers, Scratch, advance
from tilelab.search.kernels import helper, kernel

LARGEST_PATTERN = 12_000
LARGEST_SOUP = 3000
FASTEST_GAIN = 4  # tiles a generation


@kernel
def rhythms(
    field: Scratch,
    tables: NDArray[np.uint8],
    rule: Integers,
    soup: Integers,
    tiles: Integers,
    start: Integers,
    least: int,
    most: int,
    crowd: int,
) -> Integers:
    """For each trial the period, the gain, and the generation and population at which they began.

    All are 0 if no rhythm showed between generations `least` and `most`, or the soup exploded.
    """
    found = np.zeros((len(rule), 4), np.int64)
    counts = np.zeros(most + 1, np.int64)
    cells = field.cells
    for trial in range(len(rule)):
        first, look = start[soup[trial]], least
        size = min(start[soup[trial] + 1] - first, LARGEST_PATTERN)
        for k in range(size):
            cells[k] = tiles[first + k]
        for generation in range(most + 1):
            counts[generation] = size
            if not 0 < size <= min(LARGEST_SOUP, crowd + FASTEST_GAIN * generation):
                break
            if generation in (look, most):
                if _rhythm(counts, generation, found[trial]):
                    break
                look += look // 4
            size = _step(field, tables[rule[trial]], size)
    return found


@kernel
def run(field: Scratch, table: NDArray[np.uint8], size: int, generations: int) -> Integers:
    """Steps `field.cells[:size]`, and returns the population after each step."""
    counts = np.empty(generations, np.int64)
    for generation in range(generations):
        counts[generation] = size = _step(field, table, size)
    return counts


@helper
def _step(field: Scratch, table: NDArray[np.uint8], size: int) -> int:
    """What does not fit the field dies. Rows join end to end, so it has only a top and a bottom."""
    margin = len(field.counts) >> 4
    for k in range(size):
        if not margin < field.cells[k] < len(field.counts) - margin:
            return 0
    size, _ = advance(field, table, size)
    return size if size <= LARGEST_PATTERN else 0


@helper
def _rhythm(counts: Integers, last: int, found: Integers) -> bool:
    """As `tilelife.analysis.rhythm.cross_rhythm`: the rise over a period repeats with it."""
    for period in range(1, last // 8):
        since = last + 1 - 2 * period
        while since and (
            counts[since - 1] + counts[since - 1 + 2 * period] == 2 * counts[since - 1 + period]
        ):
            since -= 1
        gain = counts[since + period] - counts[since]
        if since <= last // 2 and gain >= 0:
            found[0], found[1], found[2], found[3] = period, gain, since, counts[since]
            return True
    return False

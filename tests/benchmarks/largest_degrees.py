"""Prints the table in tilelife/spaces/endless/flat.py, from the tiles of large patches.

Each arrangement of tiles recurs within a distance in proportion to its width, so the counts stop
rising once enough tiles have been tried. Beside each row is the last tile that raised one.
"""

import numpy as np
from numba import njit

from tilelife import patch

LEVELS = {"penrose-rhomb": 11, "penrose-kite-dart": 11, "robinson": 10, "hat": 6, "spectre": 6}
RANGES, TRIED = 16, 150_000


@njit
def largest(starts, near, order):
    most, last = np.zeros(RANGES, np.int64), 0
    seen_from, queue = np.full(len(starts), -1), np.empty(len(starts), np.int64)
    for tried, home in enumerate(order):
        queue[0], seen_from[home], begin, end = home, home, 0, 1
        for reach in range(RANGES):
            layer, begin = queue[begin:end], end
            for tile in layer:
                for at in range(starts[tile], starts[tile + 1]):
                    if seen_from[near[at]] != home:
                        seen_from[near[at]], queue[end] = home, near[at]
                        end += 1
            if end - 1 > most[reach]:
                most[reach], last = end - 1, tried
    return most, last


def main():
    for name, level in LEVELS.items():
        tiles = patch(name, level)
        order = np.array(tiles.middle(TRIED))
        for neighbours in ("corner", "edge"):
            lists = tiles.adjacency(neighbours)
            starts = np.cumsum([0, *map(len, lists)])
            near = np.array([tile for each in lists for tile in each], np.int32)
            most, last = largest(starts, near, order)
            print(name, neighbours, *most, f"# tile {last:,} of {TRIED:,}", flush=True)


if __name__ == "__main__":
    main()

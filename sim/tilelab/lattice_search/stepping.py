"""One generation of 512 soups, each under its own rule, skipping the blocks that are at rest.

A finished soup's lane is refilled at once, and a rule leaves the growth test when it explodes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search.lanes import Plane, Word, any_lane, every_lane, load, store
from tilelab.search.kernels import helper
from tilelife.circuits.gates import ALIVE, CONSTANT

MOST_NEIGHBOURS = 31
ROWS_PER_KIND = 2 * (MOST_NEIGHBOURS + 1)


class Programs(NamedTuple):
    """For a rule that needs rings, the gates of each slot in turn. Otherwise there are none."""

    gates: NDArray[np.int64]
    starts: NDArray[np.int64]


class Disc(NamedTuple):
    """A disc of tiles, numbered block by block. Tile number `len(tiles)` is always dead."""

    tiles: NDArray[np.int32]  # (i, j, slot)
    neighbours: NDArray[np.uint32]  # padded with the dead tile to a multiple of four
    degree: NDArray[np.uint8]
    kind: NDArray[np.uint8]  # tiles of one kind read a rule alike
    block_of: NDArray[np.int32]
    block_start: NDArray[np.int32]
    nearby: NDArray[np.int32]  # the blocks that each block touches, itself included
    nearby_start: NDArray[np.int32]
    programs: Programs
    first_rim_block: int  # from here on, tiles have neighbours outside the disc


@helper
def _choose(condition: Word, no: Word, yes: Word) -> Word:
    return no ^ (condition & (no ^ yes))


@helper
def _add(a: Word, b: Word, c: Word) -> tuple[Word, Word]:
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@helper
def _run_program(graph: Disc, wires: Plane, now: Plane, tile: int) -> Word:
    gates, starts = graph.programs
    first, end = starts[graph.tiles[tile, 2]], starts[graph.tiles[tile, 2] + 1]
    value = every_lane(0)
    for gate in range(first, end):
        operation, a, b = gates[gate, 0], gates[gate, 1], gates[gate, 2]
        if operation == ALIVE:
            value = load(now, graph.neighbours[tile, a - 1]) if a else load(now, tile)
        elif operation == CONSTANT:
            value = every_lane(a)
        else:
            # AND, OR, XOR and AND_NOT are each a sum of these terms, and need no branch.
            x, y = load(wires, a), load(wires, b)
            value = (
                (x & every_lane(0b1110 >> operation))
                ^ (y & every_lane(0b0110 >> operation))
                ^ (x & y & every_lane(0b1011 >> operation))
            )
        store(wires, gate - first, value)
    return value


@helper
def step(
    graph: Disc, tables: Plane, now: Plane, then: Plane, awake_until: NDArray[np.int64], time: int
) -> Word:
    """Overwrites the generation before `now` with the one after. Returns the lanes on the rim.

    `tables` has a row for each kind, count and state: the lanes whose rule then gives life.
    A block sleeps while all around it is as two generations ago, since `then` is already right.
    """
    neighbours, degrees, kinds = graph.neighbours, graph.degree, graph.kind
    block_start, nearby, nearby_start = graph.block_start, graph.nearby, graph.nearby_start
    on_rim = none = every_lane(0)
    for block in range(len(awake_until)):
        if awake_until[block] < time:
            continue
        changed = live = none
        start, end = np.uint64(block_start[block]), np.uint64(block_start[block + 1])
        if len(graph.programs.gates):
            for tile in range(start, end):
                result = _run_program(graph, tables, now, tile)
                changed |= result ^ load(then, tile)
                live |= result
                store(then, tile, result)
            start = end
        for tile in range(start, end):
            ones = twos = fours = eights = sixteens = none
            for group in range((degrees[tile] + 3) >> 2):
                k = 4 * group
                a = load(now, neighbours[tile, np.uint64(k)])
                b = load(now, neighbours[tile, np.uint64(k + 1)])
                c = load(now, neighbours[tile, np.uint64(k + 2)])
                d = load(now, neighbours[tile, np.uint64(k + 3)])
                ones, first = _add(ones, a, b)
                ones, second = _add(ones, c, d)
                twos, carry = _add(twos, first, second)
                fours, carry = fours ^ carry, fours & carry
                eights, sixteens = eights ^ carry, sixteens | (eights & carry)

            state, result = load(now, tile), none
            # Most tiles see no count above 7 in any lane, and need read no further.
            groups = (degrees[tile] >> 2) + 1
            for group in range(groups if any_lane(eights | sixteens) else min(groups, 2)):
                row = ROWS_PER_KIND * kinds[tile] + 8 * group
                a = _choose(state, load(tables, row), load(tables, row + 1))
                b = _choose(state, load(tables, row + 2), load(tables, row + 3))
                c = _choose(state, load(tables, row + 4), load(tables, row + 5))
                d = _choose(state, load(tables, row + 6), load(tables, row + 7))
                answer = _choose(twos, _choose(ones, a, b), _choose(ones, c, d))
                # Groups go upwards, so the last whose bits are all in the count is the count's.
                in_group = (
                    (fours | every_lane(~group))
                    & (eights | every_lane(~group >> 1))
                    & (sixteens | every_lane(~group >> 2))
                )
                result = _choose(in_group, result, answer)

            changed |= result ^ load(then, tile)
            live |= result
            store(then, tile, result)
        if block >= graph.first_rim_block:
            on_rim |= live
        if any_lane(changed):
            for near in range(nearby_start[block], nearby_start[block + 1]):
                awake_until[nearby[near]] = max(awake_until[nearby[near]], time + 1)
    return on_rim

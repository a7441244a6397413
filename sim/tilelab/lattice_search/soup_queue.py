"""Runs a queue of trials, each a rule and a soup, refilling every lane as its trial ends."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.lattice_search.lanes import (
    LANES,
    WORDS,
    Plane,
    any_lane,
    every_lane,
    load,
    store,
)
from tilelab.lattice_search.ship_filter import (
    FIELD_CELLS,
    LONGEST_LINK,
    Integers,
    Scratch,
    cluster_at,
    run_alone,
)
from tilelab.lattice_search.stepping import Disc, step
from tilelab.search.kernels import helper, kernel

SETTLED, GREW, UNDECIDED = range(3)

ROUND = 12  # generations between inspections; a state that then repeats has settled
QUIET = 144  # so has one that reaches no new tile for this long
LONGEST_RUN = 3600
MOST_SHIPS = 24  # from one soup; more suggests a gun
COUNTER_BITS = 15

# Rows of `LaneMemory.flags`, each a bit for every lane.
WATCHED, CHANGED, SPREAD, CROWDED, KEPT, COUNTER = range(6)
# Rows of `LaneMemory.lanes`, each a number for every lane.
TRIAL, RULE, STARTED, LAST_NEWS, LAST_SHIP, SHIPS = range(6)


class Trials(NamedTuple):
    rule: Integers  # a row of `tables`
    soup: Integers
    tables: NDArray[np.uint8]
    soup_tiles: Integers
    soup_start: Integers
    crowd: int  # the population at which a soup has grown
    stop_at_rim: bool  # or run on, to see whether it grows
    condemned: NDArray[np.bool_]  # rules whose trials all count as grown, without being run
    condemn: bool  # a rule, as soon as one of its soups grows
    largest_cluster: int
    keep_ash: int  # for soups numbered below this


class LaneMemory(NamedTuple):
    """Working memory, all zero to begin with."""

    even: Plane
    odd: Plane
    inspected: Plane
    visited: Plane
    tables: Plane
    flags: Plane
    lanes: Integers
    awake_until: Integers
    in_use: NDArray[np.bool_]
    room: Integers


@kernel
def sift(
    graph: Disc, field: Scratch, trials: Trials, bench: LaneMemory
) -> tuple[Integers, Integers]:
    """Each trial's fate, and a log of the ships that reached the rim and of the ash.

    An entry is: trial, fingerprint (0 for ash), population, then (i, j, slot) for each tile.
    """
    fates = np.empty(len(trials.rule), np.int64)
    log = [0][:0]
    flags, lanes, condemned = bench.flags, bench.lanes, trials.condemned
    now, before = bench.even, bench.odd
    for lane in range(LANES):
        lanes[TRIAL, lane] = lanes[RULE, lane] = -1
    time = begun = ended = 0
    while ended < len(fates):
        for lane in range(LANES):
            while lanes[TRIAL, lane] < 0 and begun < len(fates):
                if condemned[trials.rule[begun]]:
                    fates[begun] = GREW
                    ended += 1
                else:
                    _begin(graph, trials, bench, lane, begun, time)
                begun += 1
        for _ in range(ROUND):
            time += 1
            on_rim = step(graph, bench.tables, now, before, bench.awake_until, time)
            now, before = before, now
            if any_lane(on_rim & load(flags, WATCHED)):
                _meet_rim(graph, field, trials, bench, now, before, time, log)
        _inspect(graph, bench, trials.crowd, time)
        store(flags, KEPT, every_lane(1))
        for lane in range(LANES):
            trial = lanes[TRIAL, lane]
            if trial < 0:
                continue
            word, bit = lane >> 6, np.uint64(1) << np.uint64(lane & 63)
            if flags[SPREAD, word] & bit:
                lanes[LAST_NEWS, lane] = time
            is_exact = flags[WATCHED, word] & bit != 0
            repeats = not flags[CHANGED, word] & bit and time - lanes[LAST_SHIP, lane] >= ROUND
            if flags[CROWDED, word] & bit or condemned[lanes[RULE, lane]]:
                fates[trial] = GREW
                condemned[lanes[RULE, lane]] = trials.condemn
            elif repeats or time - max(lanes[LAST_NEWS, lane], lanes[LAST_SHIP, lane]) >= QUIET:
                fates[trial] = SETTLED if is_exact else UNDECIDED
            elif time - lanes[STARTED, lane] >= LONGEST_RUN or (
                trials.stop_at_rim and not is_exact
            ):
                fates[trial] = UNDECIDED
            else:
                continue
            if fates[trial] == SETTLED and trials.soup[trial] < trials.keep_ash:
                _log_ash(graph, now, lane, trial, log)
            flags[KEPT, word] &= ~bit
            lanes[TRIAL, lane] = -1
            ended += 1
        _clear_ended(graph, bench)
    entries = np.empty(len(log), np.int64)
    for k in range(len(log)):
        entries[k] = log[k]
    return fates, entries


@helper
def _begin(
    graph: Disc, trials: Trials, bench: LaneMemory, lane: int, trial: int, time: int
) -> None:
    word, place = lane >> 6, np.uint64(lane & 63)
    bit = np.uint64(1) << place
    lanes, tables, rule, soup = bench.lanes, bench.tables, trials.rule[trial], trials.soup[trial]
    if lanes[RULE, lane] != rule:
        for row in range(len(tables)):
            answer = np.uint64(trials.tables[rule, row]) << place
            tables[row, word] = tables[row, word] & ~bit | answer
    lanes[TRIAL, lane], lanes[RULE, lane], lanes[SHIPS, lane] = trial, rule, 0
    lanes[STARTED, lane] = lanes[LAST_NEWS, lane] = lanes[LAST_SHIP, lane] = time
    bench.flags[WATCHED, word] |= bit
    tiles = trials.soup_tiles[trials.soup_start[soup] : trials.soup_start[soup + 1]]
    _flip(graph, bench.even, bench.awake_until, tiles, lane, time)


@helper
def _flip(
    graph: Disc, now: Plane, awake_until: Integers, tiles: Integers, lane: int, time: int
) -> None:
    woken = -1
    for tile in tiles:
        now[tile, lane >> 6] ^= np.uint64(1) << np.uint64(lane & 63)
        block = graph.block_of[tile]
        if block != woken:
            # Two steps, because neither buffer follows from the other any more.
            for near in range(graph.nearby_start[block], graph.nearby_start[block + 1]):
                awake_until[graph.nearby[near]] = time + 2
            woken = block


@kernel
def _meet_rim(
    graph: Disc,
    field: Scratch,
    trials: Trials,
    bench: LaneMemory,
    now: Plane,
    before: Plane,
    time: int,
    log: list[int],
) -> None:
    """Logs and removes each ship on the rim. Anything else there ends its lane's exactness."""
    flags, lanes = bench.flags, bench.lanes
    for tile in range(graph.block_start[graph.first_rim_block], len(graph.tiles)):
        if not any_lane(load(now, tile) & load(flags, WATCHED)):
            continue
        for word in range(WORDS):
            arrivals, lane = now[tile, word] & flags[WATCHED, word], 64 * word
            while arrivals:
                if arrivals & np.uint64(1):
                    size = 0
                    if lanes[SHIPS, lane] < MOST_SHIPS:
                        size = _log_ship(graph, field, trials, bench, now, before, lane, tile, log)
                    if size:
                        _flip(graph, now, bench.awake_until, bench.room[0][:size], lane, time)
                        lanes[SHIPS, lane] += 1
                        lanes[LAST_SHIP, lane] = time + 1
                    else:
                        flags[WATCHED, word] &= ~(np.uint64(1) << np.uint64(lane & 63))
                arrivals >>= np.uint64(1)
                lane += 1


@kernel
def _log_ship(
    graph: Disc,
    field: Scratch,
    trials: Trials,
    bench: LaneMemory,
    now: Plane,
    before: Plane,
    lane: int,
    tile: int,
    log: list[int],
) -> int:
    """If a ship holds `tile`, logs it, leaves its tiles in `room[0]` and returns their number."""
    tiles, cells, bits = graph.tiles, field.cells, field.slot_bits
    tried = 0
    # Some ships fall into pieces well apart, so a second try reaches further.
    for link in range(2, LONGEST_LINK + 1, 2):
        size = cluster_at(graph, now, before, lane, tile, link, trials.largest_cluster, bench.room)
        if size in (0, tried):
            break
        for k in range(size):
            other = bench.room[0, k]
            i, j = tiles[other, 0] - tiles[tile, 0], tiles[other, 1] - tiles[tile, 1]
            cells[k] = ((j * FIELD_CELLS + i) << bits) + tiles[other, 2]
        population, fingerprint = run_alone(field, trials.tables[bench.lanes[RULE, lane]], size)
        if population:
            log.append(bench.lanes[TRIAL, lane])
            log.append(fingerprint | 1)
            log.append(population)
            for k in range(population):
                log.append((cells[k] >> bits) % FIELD_CELLS)
                log.append((cells[k] >> bits) // FIELD_CELLS)
                log.append(cells[k] & ((1 << bits) - 1))
            return size
        tried = size
    return 0


@kernel
def _log_ash(graph: Disc, now: Plane, lane: int, trial: int, log: list[int]) -> None:
    log.append(trial)
    log.append(0)
    log.append(0)
    population = len(log) - 1
    for tile in range(len(graph.tiles)):
        if now[tile, lane >> 6] >> np.uint64(lane & 63) & np.uint64(1):
            log[population] += 1
            for axis in range(3):
                log.append(int(graph.tiles[tile, axis]))


@helper
def _inspect(graph: Disc, bench: LaneMemory, crowd: int, time: int) -> None:
    """Flags the lanes that changed over the round, that reached new tiles, that are crowded."""
    flags, inspected, visited = bench.flags, bench.inspected, bench.visited
    changed = spread = crowded = every_lane(0)
    is_counting = crowd < len(graph.tiles)
    # Each lane counts its population up from -crowd, and is crowded if that overflows.
    for place in range(COUNTER_BITS):
        store(flags, COUNTER + place, every_lane(-crowd >> place))
    for block in range(len(bench.in_use)):
        bench.in_use[block] |= bench.awake_until[block] > time - ROUND
        if not bench.in_use[block]:
            continue
        for tile in range(graph.block_start[block], graph.block_start[block + 1]):
            live = load(bench.even, tile)
            changed |= live ^ load(inspected, tile)
            spread |= live ^ (live & load(visited, tile))
            store(inspected, tile, live)
            store(visited, tile, live | load(visited, tile))
            if is_counting and any_lane(live):
                for place in range(COUNTER, COUNTER + COUNTER_BITS):
                    digit = load(flags, place)
                    store(flags, place, digit ^ live)
                    live &= digit
                crowded |= live
    store(flags, CHANGED, changed)
    store(flags, SPREAD, spread)
    store(flags, CROWDED, crowded)


@helper
def _clear_ended(graph: Disc, bench: LaneMemory) -> None:
    kept = load(bench.flags, KEPT)
    if not any_lane(kept ^ every_lane(1)):
        return
    for block in range(len(bench.in_use)):
        if not bench.in_use[block]:
            continue
        left = every_lane(0)
        for plane in (bench.even, bench.odd, bench.inspected, bench.visited):
            for tile in range(graph.block_start[block], graph.block_start[block + 1]):
                live = load(plane, tile) & kept
                store(plane, tile, live)
                left |= live
        bench.in_use[block] = any_lane(left)

"""Makes a rule up as a spark flies, with no track chosen beforehand.

The rule starts blank. Where a generation meets cases that are not yet decided, every way of
deciding them is a branch. Of the branches that stay small and keep moving, the beam holds those
that have had to decide fewest, since they have the most freedom left for ground yet to come. Each
tile's width that a branch has travelled makes up for one case.
"""

import math
from functools import lru_cache
from heapq import heappush, heappushpop
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilelab.glider_findings import BeamJob, DesignResult
from tilelab.glider_search.cases import Case, rule_of_cases
from tilelab.glider_search.tracks import plane_of
from tilelab.search.kernels import helper, kernel
from tilelife.rules.arrangements.classes import class_of
from tilelife.spaces.endless.flat import PER_EDGE

Numbers = NDArray[np.int32]
Rules = NDArray[np.int8]

SPARKS = 60
# In tile widths: how far from the origin a spark may be, how far a live tile from the middle of
# them all, and how far a branch may fall behind the job's speed.
_FIELD, _SPREAD, _SLACK = 20, 2.5, 1.5
_UNDECIDED, _DEAD, _ALIVE = range(3)
_NONE = -1
# The tiles in or beside a branch are the bits of one word.
_ROOM = 63


class _Arena(NamedTuple):
    """A tile's key has a bit for its own state, and then one for each place on its ring."""

    places: NDArray[np.complex128]
    rings: Numbers
    bits: Numbers
    """What a tile adds to the key of each on its ring."""
    words: Numbers
    cases: Numbers
    """By the number of a ring's word, and then by key."""
    keys: Numbers
    """Room to work in."""


class _Branches(NamedTuple):
    rules: Rules
    live: Numbers
    sparks: Numbers
    decided: Numbers


class _Ground:
    """A square of an endless tiling, with its tiles numbered."""

    def __init__(self, tiling: str, distance: int) -> None:
        self.plane = plane = plane_of(tiling)
        half = (distance + _FIELD + 4 * _SPREAD) * plane.tile_size
        self.tiles = sorted(plane.tiles_in((-half, -half, half, half)))
        numbers = {tile: number for number, tile in enumerate(self.tiles)}
        space = plane.space()
        about = [space.ring_about(tile, "corner") for tile in self.tiles]
        words = sorted({kind.ring.word for kind, _ in about})
        most = max(map(len, words))
        rings, bits = np.full((2, len(about), most), _NONE, np.int32)
        for row, (tile, (_, ring)) in enumerate(zip(self.tiles, about, strict=True)):
            inside = [numbers[it] for it in ring if it in numbers]
            rings[row, : len(inside)] = inside
            bits[row, : len(inside)] = [2 << about[it][1].index(tile) for it in inside]
        named: dict[Case, int] = {}
        cases = [
            [
                named.setdefault((key % 2 == 1, class_of(word, key // 2)), len(named))
                for key in range(2 << most)
            ]
            for word in words
        ]
        self.cases = list(named)
        self.arena = _Arena(
            # Names are integers, so every machine takes the same branches.
            np.array([complex(*it) for it in self.tiles]) / round(PER_EDGE * plane.tile_size, 2),
            rings,
            bits,
            np.array([words.index(kind.ring.word) for kind, _ in about], np.int32),
            np.array(cases, np.int32),
            np.zeros(len(about), np.int32),
        )

    def sparks(self, draw: Random, population: int) -> Numbers:
        """Rows of two or three tiles that touch."""
        middle = np.flatnonzero(abs(self.arena.places) < _FIELD).tolist()
        rows = np.full((SPARKS, population), _NONE, np.int32)
        for row in rows:
            tiles, size = [draw.choice(middle)], min(draw.choice((2, 3)), population)
            while len(tiles) < size:
                other = draw.choice(self.arena.rings[draw.choice(tiles)].tolist())
                tiles += {other} - {_NONE, *tiles}
            row[:size] = tiles
        return rows


_ground = lru_cache(maxsize=1)(_Ground)


@helper
def _survey(arena: _Arena, live: Numbers, near: Numbers, cases: Numbers) -> int:
    """Fills in the tiles that are alive or beside one, and their cases. Gives their number."""
    keys, size = arena.keys, 0
    for tile in live:
        if tile == _NONE:
            break
        near[size] = tile
        size += keys[tile] == 0
        keys[tile] |= 1
        for place in range(arena.rings.shape[1]):
            other = arena.rings[tile, place]
            if other != _NONE:
                near[size] = other
                size += keys[other] == 0
                keys[other] |= arena.bits[tile, place]
    for k in range(size):
        cases[k], keys[near[k]] = arena.cases[arena.words[near[k]], keys[near[k]]], 0
    return size


@helper
def _take(arena: _Arena, near: Numbers, choice: int, live: Numbers) -> tuple[complex, float]:
    """Fills `live` with the chosen tiles. Gives their middle, and how far the furthest is."""
    size, middle, spread = 0, 0j, 0.0
    live[:] = _NONE
    for k in range(len(near)):
        if choice >> k & 1:
            live[size], middle, size = near[k], middle + arena.places[near[k]], size + 1
    for k in range(size):
        spread = max(spread, _length(arena.places[live[k]] - middle / size))
    return middle / size, spread


@helper
def _length(way: complex) -> float:
    """Unlike `abs`, a square root is rounded alike on every machine."""
    return math.sqrt(way.real * way.real + way.imag * way.imag)


@kernel
def _choices(rule: Rules, cases: Numbers, population: int) -> tuple[list[tuple[int, int]], int]:
    """Each set of tiles that may live next, with its size; and how many cases that decides."""
    forced = alive = new = 0
    for k, case in enumerate(cases):
        if rule[case] == _ALIVE:
            forced, alive = forced | 1 << k, alive + 1
    choices = [(forced, alive)]
    for first, case in enumerate(cases):
        alike = size = 0
        for k in range(len(cases) if rule[case] == _UNDECIDED else 0):
            if cases[k] == case:
                alike, size = alike | 1 << k, size + 1
        # Tiles with one case share a fate, which is chosen at the first of them.
        if alike & -alike == 1 << first:
            new += 1
            for choice, alive in choices[:]:
                if alive + size <= population:
                    choices.append((choice | alike, alive + size))
    return choices, new


@kernel
def _step(
    arena: _Arena, old: _Branches, homes: Numbers, width: int, least: float
) -> tuple[_Branches, NDArray[np.float64]]:
    """The best branches a generation on, best first, and how far each is from its spark."""
    population = old.live.shape[1]
    work = np.empty((4, population * (arena.rings.shape[1] + 1) + 1), np.int32)
    near, cases, further, ahead = work[0], work[1], work[2], work[3]
    live, best = np.empty(population, np.int32), [(-np.inf, 0, 0, 0, 0.0)][:0]
    counted, turn = np.zeros(old.rules.shape[1], np.int64), 0
    for parent in range(len(old.live)):
        size = _survey(arena, old.live[parent], near, cases)
        if size > _ROOM:
            continue
        rule, home = old.rules[parent], arena.places[homes[old.sparks[parent]]]
        choices, decided = _choices(rule, cases[:size], population)
        decided += old.decided[parent]
        for choice, alive in choices:
            if not 0 < alive <= population:
                continue
            middle, spread = _take(arena, near[:size], choice, live)
            away = _length(middle - home)
            score = away - decided
            if spread > _SPREAD or away < least or (len(best) == width and score < best[0][0]):
                continue
            # The cases that it will have to decide next count against it already.
            turn += 1
            for case in cases[:size]:
                counted[case] = turn
            alive = 0
            for case in ahead[: _survey(arena, live, further, ahead)]:
                score -= rule[case] == _UNDECIDED and counted[case] != turn
                counted[case], alive = turn, alive + (rule[case] == _ALIVE)
            # A scrambled fraction keeps near ties from all going to one family.
            entry = score - turn * 40503 % 1024 / 1024, parent, choice, decided, away
            if alive <= population and len(best) < width:
                heappush(best, entry)
            elif alive <= population:
                heappushpop(best, entry)
    best.sort(reverse=True)
    parents, distances = np.empty(len(best), np.int64), np.empty(len(best))
    lives, totals = np.empty((len(best), population), np.int32), np.empty(len(best), np.int32)
    rules = np.empty((len(best), old.rules.shape[1]), np.int8)
    for row in range(len(best)):
        _, parent, choice, totals[row], distances[row] = best[row]
        parents[row], size = parent, _survey(arena, old.live[parent], near, cases)
        for case in range(rules.shape[1]):
            rules[row, case] = old.rules[parent, case]
        for k in range(size):
            rules[row, cases[k]] = _ALIVE if choice >> k & 1 else _DEAD
        _take(arena, near[:size], choice, lives[row])
    return _Branches(rules, lives, old.sparks[parents], totals), distances


def search(job: BeamJob) -> DesignResult:
    """Ends when a branch has gone the distance. Cases that it has not met are left dead."""
    ground = _ground(job["tiling"], job["distance"])
    sparks = ground.sparks(Random(job["seed"]), job["population"])
    blank = np.zeros((SPARKS, len(ground.cases)), np.int8)
    beam = _Branches(blank, sparks, np.arange(SPARKS, dtype=np.int32), np.zeros(SPARKS, np.int32))
    homes = sparks[:, 0].copy()
    for generation in count(1):
        least = job["speed"] * generation - _SLACK
        beam, away = _step(ground.arena, beam, homes, job["width"], least)
        if not len(away):
            return DesignResult(outcome="open", rule="", cells=[])
        if away.max() >= job["distance"]:
            break
    arrived = np.flatnonzero(away >= job["distance"] - _SPREAD)
    row = arrived[(beam.rules[arrived] == _ALIVE).sum(axis=1).argmin()]
    cases = [ground.cases[it] for it in np.flatnonzero(beam.rules[row] == _ALIVE)]
    cells = sorted(ground.tiles[it] for it in sparks[beam.sparks[row]] if it != _NONE)
    return DesignResult(outcome="found", rule=rule_of_cases(cases, ground.plane), cells=cells)

"""Counts plus exceptions as a circuit, whose size follows the exceptions and not the ring."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tilelife.circuits.gates import ONE, ZERO, Gates, Wire
from tilelife.circuits.logic import Expression, formula_for, wire_up
from tilelife.circuits.wiring import Wiring
from tilelife.rules.arrangements.classes import Split, members, split_of, splits_on
from tilelife.rules.arrangements.half import Half
from tilelife.rules.arrangements.square_wiring import wire_by_marks
from tilelife.rules.counting.transition import wire_counts
from tilelife.rules.rings import Ring

Halves = tuple[Half, Half]
_KILL, _SAVE, _FLIP = range(3)
# With more, a Hensel rule is shorter by its marks.
_FEW_EXCEPTIONS = 8


def wire_halves(tile: Wiring, ring: Ring, halves: Halves, is_hensel: bool) -> Wire:
    """Whether the tile lives. Gates that nothing reads are dropped later."""
    if not is_hensel:
        return _by_exceptions(tile, ring, halves)
    ways = [wire_by_marks(tile, halves)]
    if sum(len(half.exceptions) for half in halves) <= _FEW_EXCEPTIONS:
        ways.append(_by_exceptions(tile, ring, halves))
    return min(ways, key=lambda wire: len(tile.gates.needed_by([wire])[0]))


def _by_exceptions(tile: Wiring, ring: Ring, halves: Halves) -> Wire:
    gates, word, alive = tile.gates, ring.word, tile.is_in(1)
    birth, survival = halves
    if birth.odd_splits or survival.odd_splits:
        edges, corners = (
            tile.count_among(1, [k for k, it in enumerate(word) if it == kind]) for kind in "ec"
        )
        formula = _by_splits(birth.splits, survival.splits, word.count("e"), word.count("c"))
        lives = wire_up(gates, formula, [alive, *edges, *corners])
    else:
        lives = wire_counts(tile, (birth.counts, survival.counts))

    live = [tile.neighbour_is_in(1, place) for place in range(len(word))]
    counted = [alive, *tile.count(1)]
    for group, cases in _groups(word, halves).items():
        found = _any_of(gates, live, group.arrangements)
        when = wire_up(gates, _selector(word, halves, group, frozenset(cases)), counted)
        lives = (gates.unless, gates.either, gates.differ)[group.effect](
            lives, gates.both(found, when)
        )
    return lives


class _Group(NamedTuple):
    """Exceptions with so many live neighbours, which all `_KILL`, all `_SAVE`, or else `_FLIP`."""

    neighbours: int
    effect: int
    arrangements: frozenset[int]


def _groups(word: str, halves: Halves) -> dict[_Group, list[int]]:
    """Each with the halves that it belongs to."""
    groups: dict[_Group, list[int]] = {}
    for alive, half in enumerate(halves):
        by_count = defaultdict(list)
        for name in sorted(half.exceptions):
            by_count[split_of(name)[0]].append(name)
        for count, names in by_count.items():
            effect, *others = {int(half.has(name)) for name in names}
            arrangements = frozenset(it for name in names for it in members(word, name))
            group = _Group(count, _FLIP if others else effect, arrangements)
            groups.setdefault(group, []).append(alive)
    return groups


def _selector(word: str, halves: Halves, group: _Group, owners: Collection[int]) -> Expression:
    """When a group applies, from whether the tile is alive and then the bits of its count.

    It may also say so where `_any_of` finds nothing, or where the group's effect changes nothing.
    """
    ones = zeros = 0
    needed = group.neighbours
    for alive, half in enumerate(halves):
        odd = {split_of(name)[0] for name in half.exceptions}
        for count in range(len(word) + 1):
            fates = {int(split in half.splits) for split in splits_on(word, count)}
            is_idle = fates == {group.effect} and count not in odd
            is_unseen = count > needed if 2 * needed > len(word) else count < needed
            if count == needed and alive in owners:
                ones |= 1 << 2 * count + alive
            elif not (is_idle or is_unseen):
                zeros |= 1 << 2 * count + alive
    return formula_for(ones, zeros, len(word).bit_length() + 1)


@lru_cache(maxsize=64)
def _by_splits(
    birth: frozenset[Split], survival: frozenset[Split], edges: int, corners: int
) -> Expression:
    """From whether the tile is alive, then the bits of its count by edge, then by corner."""
    tables = [0, 0]
    for alive, splits in enumerate((birth, survival)):
        for e in range(edges + 1):
            for c in range(corners + 1):
                tables[(e + c, e) in splits] |= 1 << (alive + 2 * (e + (c << edges.bit_length())))
    return formula_for(tables[1], tables[0], 1 + edges.bit_length() + corners.bit_length())


def _any_of(gates: Gates, live: Sequence[Wire], wanted: Collection[int]) -> Wire:
    """Once the count is known, an arrangement is told by its live places, or its empty ones."""
    by_empty = 2 * min(wanted).bit_count() > len(live)
    join = gates.unless if by_empty else gates.both

    @cache
    def factored(sets: frozenset[int]) -> Wire:
        result = ONE if 0 in sets else ZERO
        while sets - {0}:
            tally = Counter(k for places in sets for k in range(len(live)) if places >> k & 1)
            place = min(tally, key=lambda k: (-tally[k], k))
            taken = {places for places in sets if places >> place & 1}
            rest = factored(frozenset(places ^ 1 << place for places in taken))
            result, sets = gates.either(result, join(rest, live[place])), sets - taken
        return result

    inverse = (1 << len(live)) - 1 if by_empty else 0
    return factored(frozenset(places ^ inverse for places in wanted))

"""Proving that some tiles are the source of a gun, a puffer or a rake, and finding all it makes."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import hypot, inf
from typing import NamedTuple

from tilelife.analysis.census.meetings import Body, Lookout
from tilelife.analysis.cycles import Cycle, find_cycle
from tilelife.analysis.growers.kinds import MOST_BEATS, grower_kind
from tilelife.analysis.objects import ObjectType, grower_code
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters
from tilelife.analysis.work import finished
from tilelife.editing import translated
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell, to_world

_SPANS = 24  # of a period, that are traced apart
_PHASES_TRIED = 8


class GrowerSource(NamedTuple):
    """In each `period`, the `head` moves by `shift` and adds the `products`, as they are by then.

    `made` are those that it had already made, at the start.
    """

    head: States
    period: int
    shift: Cell
    products: list[Cycle[Tile]]
    made: list[Cycle[Tile]]


class Grown(NamedTuple):
    source: GrowerSource
    type: ObjectType
    bodies: list[Body]


class SourceFinder:
    def __init__(self, sandbox: PlaneSandbox, lookout: Lookout) -> None:
        self._sandbox, self._lookout = sandbox, lookout

    def _after(self, cells: States, generations: int) -> States:
        return finished(self._sandbox.after(cells, generations))

    def grown_from(self, cells: States, lag: int, longest: int) -> Grown | None:
        """If the cells come back whole, with objects that get clear. They gain alike each `lag`."""
        for period in range(lag, min(longest, MOST_BEATS * lag) + 1, lag):
            later = self._after(cells, period)
            for shift in _shifts(cells, later):
                if oldest := self._objects(_less(later, translated(cells, shift)), longest):
                    return self._proved(self._cut_back(cells, period, shift, oldest), oldest)
        return None

    def _objects(self, cells: States, longest: int) -> list[Cycle[Tile]]:
        """None, unless all the cells are in objects."""
        found = []
        for link, patience in ((1, 16), (2, longest)):
            for cluster in clusters(self._sandbox, cells, link=link):
                if (cycle := find_cycle(self._sandbox, cluster, patience)) and not cycle.start:
                    found.append(cycle)
                    cells = _less(cells, cluster)
        return [] if cells else found

    def _cut_back(
        self, cells: States, period: int, shift: Cell, products: list[Cycle[Tile]]
    ) -> GrowerSource:
        """Takes off the copies of its products, for as long as the rest runs as before."""
        chains = [list(self._copies(cells, period, shift, it)) for it in products]

        def without(counts: list[int]) -> GrowerSource | None:
            taken = [chain[:count] for chain, count in zip(chains, counts, strict=True)]
            made = [it for chain in taken for it in chain]
            rest = _less(cells, {tile: 1 for it in made for tile in it.phases[0]})
            newest = [
                chain[-1].moved(self._sandbox, shift) if chain else it
                for chain, it in zip(taken, products, strict=True)
            ]
            parts = [translated(rest, shift), *(it.phases[0] for it in newest)]
            later = self._after(rest, period).items() if rest else {}.items()
            is_same = len(later) == sum(map(len, parts)) and all(
                it.items() <= later for it in parts
            )
            return GrowerSource(rest, period, shift, newest, made) if is_same else None

        # The newest copies may still be needed.
        for spared in range(max(map(len, chains)) + 1):
            if source := without(counts := [max(0, len(chain) - spared) for chain in chains]):
                break
        for number, chain in enumerate(chains):
            while counts[number] < len(chain):
                more = [count + (n == number) for n, count in enumerate(counts)]
                if not (leaner := without(more)):
                    break
                source, counts = leaner, more
        assert source
        return source

    def _copies(
        self, cells: States, period: int, shift: Cell, oldest: Cycle[Tile]
    ) -> Iterator[Cycle[Tile]]:
        """Those among the cells, from the oldest on."""
        while (copy := oldest.advanced(self._sandbox, -period)).phases[0].items() <= cells.items():
            yield copy
            oldest = copy.moved(self._sandbox, shift)

    def _proved(self, source: GrowerSource, oldest: list[Cycle[Tile]]) -> Grown | None:
        """What is left over after one period must by then be past all that comes later."""
        cells, period, shift, products, made = source
        body = self._lookout.body
        span, phases = -(-period // _SPANS), {}
        tiles: list[tuple[Tile, int]] = []
        self._sandbox.lay(cells)
        for start in range(0, period, span):
            trail = self._sandbox.trail(min(span, period - start))
            if span > 1:
                tiles += product(trail, (start, start + span))
            phases[start] = {tile: first for tile, (first, _) in trail.items() if first}
            tiles += product(phases[start], [start])
        ahead = [
            Body(self._lookout, tiles, shift, period),
            *(body(it, shift, period) for it in products),
        ]
        behind = list(map(body, made))
        gone = [(body(it), 0, 0, number) for number, it in enumerate(oldest, 1)]
        for one in gone:
            # It has already been seen beside all that keep pace with it.
            others = [(it, *shift, 0) for it in behind] + gone
            others = [it for it in others if it[0].velocities != one[0].velocities]
            for other in [(it, *shift, 0) for it in ahead] + others:
                if self._lookout.between([one], [other]) < inf:
                    return None
        return Grown(source, self._type(source, phases), ahead + behind)

    def _type(self, source: GrowerSource, phases: Mapping[int, States]) -> ObjectType:
        """Its code is the head at its leanest."""
        sandbox, (_, period, shift, products, _) = self._sandbox, source
        gain = sum(len(it.phases[0]) for it in products)
        kind = grower_kind(shift, all(any(it.shift) for it in products))

        def bare() -> Iterator[States]:
            for time, cells in phases.items():
                for each in products:
                    if (its := each.at(sandbox, time - period)).items() < cells.items():
                        cells = _less(cells, its)
                yield cells

        leanest: list[States] = []
        for cells in sorted(bare(), key=len)[:_PHASES_TRIED]:
            if leanest and len(cells) > len(leanest[0]):
                break
            if len(self._after(cells, 2 * period)) == len(cells) + 2 * gain:
                leanest.append(cells)
        codes = (grower_code(sandbox, it, shift, period) for it in leanest or [source.head])
        code, turned = min(codes, key=lambda it: (len(it[0]), it[0]))
        # However far two were reduced, they are one sort if they do the same.
        key = f"{kind} {period} {gain} {hypot(*to_world(sandbox.tiling.basis, *shift)):.4f}"
        tiles = len(leanest[0] if leanest else source.head)
        return ObjectType(key, code, kind, period, turned, tiles, gain)


def _shifts(cells: States, later: States) -> list[Cell]:
    """Those that lay all of `cells` on a part of `later`."""
    x, y, own = min(cells)
    shifts = [(i - x, j - y) for i, j, slot in later if slot == own]
    for (i, j, slot), state in cells.items():
        if not (shifts := [(a, b) for a, b in shifts if later.get((i + a, j + b, slot)) == state]):
            break
    return sorted(shifts)


def _less(cells: States, part: States) -> States:
    return {tile: state for tile, state in cells.items() if tile not in part}

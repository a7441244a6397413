"""Saying what the pieces of a trail are. Each is run alone only the first time that it is seen."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple, cast

from tilelife.analysis.census.benches import Bench
from tilelife.analysis.census.meetings import Body, Lookout
from tilelife.analysis.census.motion import advanced, phase_at
from tilelife.analysis.census.runs import CensusRun, Marks, cells_in, moved_marks
from tilelife.analysis.census.sources import GrowerSource, SourceFinder
from tilelife.analysis.cycles import Cycle, find_cycle
from tilelife.analysis.objects import ObjectType, object_type
from tilelife.analysis.sandbox import PlaneSandbox, Sandbox, States
from tilelife.analysis.separation import split
from tilelife.analysis.work import Work
from tilelife.editing import transformed
from tilelife.engine.soups.kernel import NoRoomError
from tilelife.spaces.space import TileName
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell

LARGEST_OBJECT = 5000
AT_REST = 0.0, 0.0
# When so many marks are remembered, all is forgotten.
_MOST_REMEMBERED = 400_000
# A piece that fails alone is tried with ever more of what is near it, and at last with all of it.
_WIDENINGS = 3
_STEPPED_BY_HAND = 16  # generations, after which a bench is quicker
_BUCKET = 32  # cells


class Sighting:
    """What some marks are at the end of their window, which may be nothing that lasts.

    `cycle` is their period from then on, and they had been in it for `steady` generations.
    """

    is_known = False
    objects: Sequence[ObjectType] = ()
    bodies: Sequence[Body] = ()
    cycle: Cycle[TileName] | None = None
    source: GrowerSource | None = None
    makes: frozenset[str] = frozenset()
    steady = 2**30
    pace = AT_REST
    """In cells a generation."""

    def __init__(self, marks: Marks) -> None:
        self.marks = marks

    @cached_property
    def size(self) -> float:
        """How far it can reach from its place, along either axis."""
        ways = (1, 0), (0, 1), (-1, 0), (0, -1)
        return max((body[way] for body in self.bodies for way in ways), default=0)

    @cached_property
    def corners(self) -> tuple[int, int, int, int]:
        across, up, _ = zip(*cast(Sequence[Tile], self.marks), strict=True)
        return min(across), min(up), max(across), max(up)


Seen = tuple[Sighting, int, int]
"""With the cell that its tiles are counted from."""


class Sightings(NamedTuple):
    known: list[Seen]
    unknown: list[Seen]


class Spotter:
    """It remembers what it has seen, so one serves for many soups."""

    def __init__(self, sandbox: Sandbox[TileName]) -> None:
        self.sandbox = sandbox
        self._plane = sandbox if isinstance(sandbox, PlaneSandbox) else None
        self.lookout = Lookout(self._plane) if self._plane else None
        self._forget()

    def _forget(self) -> None:
        self._remembered = 0
        self._sightings: dict[int, dict[Hashable, Sighting]] = {}
        self._types: dict[Hashable, list[ObjectType]] = {}

    def sightings(self, run: CensusRun, window: int, is_hasty: bool) -> Work[Sightings]:
        """Of the run's pieces. In haste, one unknown will do."""
        if self._remembered > _MOST_REMEMBERED:
            self._forget()
        memory = self._sightings.setdefault(window, {})
        unkeyed: dict[int, Sighting] = {}
        for number in [n for n, piece in enumerate(run.pieces) if piece[0] not in memory]:
            if (key := run.pieces[number][0]) is None:
                unkeyed[number] = Sighting(run.marks(number))
            elif key not in memory:
                memory[key] = self._judged(Sighting(run.marks(number)), window)
                yield
        seen = [(memory.get(it) or unkeyed[n], i, j) for n, (it, i, j, _) in enumerate(run.pieces)]
        if all(it.is_known for it, _, _ in seen):
            return Sightings(seen, [])
        if self._plane and run.has_close_pieces:
            return (yield from self._joined(seen, window, is_hasty))
        return Sightings(
            [it for it in seen if it[0].is_known], [it for it in seen if not it[0].is_known]
        )

    def _joined(self, seen: list[Seen], window: int, is_hasty: bool) -> Work[Sightings]:
        """Pieces that fail alone may be held up by those with which they share a neighbour."""
        nearby, memory = _Nearby(cast(PlaneSandbox, self._plane), seen), self._sightings[window]
        groups = [[number] for number in range(len(seen))]
        whole = dict(enumerate(seen))
        unknown: dict[int, Seen] = {}

        for number in range(len(seen)):
            widenings = 0
            while number in whole and not whole[number][0].is_known:
                group, size = groups[number], len(groups[number])
                widenings += 1
                for member in group if widenings > _WIDENINGS else list(group):
                    for other in nearby.of(member):
                        if (joining := groups[other]) is not group:
                            whole.pop(joining[0], None)
                            unknown.pop(joining[0], None)
                            group += joining
                            for each in joining:
                                groups[each] = group
                    yield
                if len(group) == size:
                    unknown[number] = whole.pop(number)
                    if is_hasty:
                        return Sightings([], list(unknown.values()))
                    break
                _, x, y = seen[number]
                key = frozenset((seen[it][0], seen[it][1] - x, seen[it][2] - y) for it in group)
                if key not in memory:
                    parts = (moved_marks(it.marks, i, j) for it, i, j in key)
                    marks = dict(sorted(mark for part in parts for mark in part.items()))
                    memory[key] = self._judged(Sighting(marks), window)
                whole[number] = memory[key], x, y
        return Sightings(list(whole.values()), list(unknown.values()))

    def _judged(self, it: Sighting, window: int) -> Sighting:
        """Tiles that leave the same trail when they are alone owe nothing to any others."""
        sandbox, first, last = self.sandbox, cells_in(it.marks, 0), cells_in(it.marks, 1)
        self._remembered += len(it.marks) + 20
        if max(len(first), len(last)) > LARGEST_OBJECT:
            return it
        patience = min(window, _STEPPED_BY_HAND) if self._plane else window
        if (cycle := find_cycle(sandbox, first, patience)) and not cycle.start:
            times = range(window + 1 if any(cycle.shift) else cycle.period)
            trail = set[TileName]().union(*(phase_at(sandbox, cycle, time) for time in times))
            if trail == it.marks.keys() and phase_at(sandbox, cycle, window) == last:
                self._know(it, advanced(sandbox, cycle, window), window)
        elif self._plane:
            with suppress(NoRoomError):
                self._judge_on_bench(it, cast(States, first), cast(States, last), window)
        return it

    def _judge_on_bench(self, it: Sighting, first: States, last: States, window: int) -> None:
        plane, bench = cast(PlaneSandbox, self._plane), self._bench
        bench.lay(first)
        if bench.trace(window) != it.marks:
            return
        if not last:
            it.is_known = True
            return
        if not (rhythm := _rhythm(bench.run(2 * window))):
            return
        lag, gain = rhythm
        if not gain and (cycle := find_cycle(plane, last, window)) and not cycle.start:
            # At the start, a ship's spark may have been a piece of its own.
            half = window // 2
            is_steady = bench.after(first, window - half) == phase_at(plane, cycle, -half)
            self._know(it, cast(Cycle[TileName], cycle), half * is_steady)
        finder = SourceFinder(plane, cast(Lookout, self.lookout), bench)
        if gain and (grown := finder.grown_from(last, lag, window)):
            source = it.source = grown.source
            products = cast(list[Cycle[TileName]], source.products)
            it.makes = frozenset(each.key for cycle in products for each in self._objects(cycle))
            it.is_known, it.objects, it.bodies = True, [grown.type], grown.bodies
            it.steady = source.period * max(1, len(source.made) // len(products))

    @cached_property
    def _bench(self) -> Bench:
        return Bench.of(cast(PlaneSandbox, self._plane))

    def _know(self, it: Sighting, cycle: Cycle[TileName], steady: int) -> None:
        it.is_known, it.cycle, it.steady, it.objects = True, cycle, steady, self._objects(cycle)
        it.pace = cycle.shift[0] / cycle.period, cycle.shift[1] / cycle.period
        it.bodies = [self.lookout.body(cast(Cycle[Tile], cycle))] if self.lookout else ()

    def _objects(self, cycle: Cycle[TileName]) -> list[ObjectType]:
        sandbox = self.sandbox
        if (key := sandbox.anchored(cycle.phases[0])[0]) not in self._types:
            parts = split(sandbox, cycle)
            if len(parts) == 1:
                types = [object_type(sandbox, cycle)]
            else:
                types = [each for part in parts for each in self._objects(part)]
            self._types.update(dict.fromkeys(self._keys(cycle.phases), types))
        return self._types[key]

    def _keys(self, phases: Sequence[Mapping[TileName, int]]) -> list[Hashable]:
        """For each phase, turned in every way."""
        if not (plane := self._plane):
            return [self.sandbox.anchored(phase)[0] for phase in phases]
        self._remembered += sum(map(len, phases)) * len(plane.turns)
        images = (transformed(cast(States, it), turn) for it in phases for turn in plane.turns)
        return [plane.anchored(image)[0] for image in images]


def _rhythm(counts: list[int]) -> tuple[int, int] | None:
    """The least lag, of up to half of them, over which all rise alike, and by how much."""
    for lag in range(1, len(counts) // 2 + 1):
        gain = counts[lag] - counts[0]
        if gain >= 0 and all(counts[n] - counts[n - lag] == gain for n in range(lag, len(counts))):
            return lag, gain
    return None


class _Nearby:
    """Which pieces share a neighbour."""

    def __init__(self, sandbox: PlaneSandbox, seen: list[Seen]) -> None:
        self._sandbox, self._seen = sandbox, seen
        self._reach = 2 * max(max(abs(i), abs(j)) for row in sandbox.adjacency for i, j, _ in row)

    @cached_property
    def _buckets(self) -> dict[Cell, list[int]]:
        buckets: dict[Cell, list[int]] = {}
        for number in range(len(self._seen)):
            for bucket in self._buckets_of(number, 0):
                buckets.setdefault(bucket, []).append(number)
        return buckets

    def _box(self, number: int, margin: int) -> tuple[int, int, int, int]:
        sighting, i, j = self._seen[number]
        west, south, east, north = sighting.corners
        return i + west - margin, j + south - margin, i + east + margin, j + north + margin

    def _buckets_of(self, number: int, margin: int) -> Iterator[Cell]:
        west, south, east, north = (it // _BUCKET for it in self._box(number, margin))
        return product(range(west, east + 1), range(south, north + 1))

    def of(self, number: int) -> Iterator[int]:
        buckets = (self._buckets.get(it, ()) for it in self._buckets_of(number, self._reach))
        west, south, east, north = self._box(number, self._reach)
        (own, x, y), near = self._seen[number], self._sandbox.near
        halo = None
        for other in sorted(set().union(*buckets) - {number}):
            left, bottom, right, top = self._box(other, 0)
            if left <= east and west <= right and bottom <= north and south <= top:
                halo = halo or near(near(cast(Sequence[Tile], own.marks)))
                sighting, i, j = self._seen[other]
                if not halo.isdisjoint(moved_marks(sighting.marks, i - x, j - y)):
                    yield other

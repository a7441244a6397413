"""Saying what the pieces of a trail are. Each is run alone only the first time that it is seen."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from typing import Generic, NamedTuple

from tilelife.analysis.census.meetings import Body, Lookout
from tilelife.analysis.census.runs import CensusRun, Marks, cells_in
from tilelife.analysis.census.soup_sandbox import SoupSandbox, kernel_for
from tilelife.analysis.census.sources import GrowerSource, SourceFinder
from tilelife.analysis.cycles import Cycle, find_cycle
from tilelife.analysis.objects import ObjectType, object_type
from tilelife.analysis.rhythm import rhythm_of
from tilelife.analysis.sandbox import Ends, PlaneSandbox, Sandbox, States
from tilelife.analysis.separation import split
from tilelife.analysis.work import Work, finished
from tilelife.editing import transformed, translated
from tilelife.engine.soups.kernel import NoRoomError
from tilelife.spaces.space import T
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell

LARGEST_OBJECT = 5000
AT_REST = 0.0, 0.0
# Each time that so many marks have been seen, what was not among them is forgotten.
_MOST_REMEMBERED = 400_000
# A piece that fails alone is tried with ever more of what is near it, and at last with all of it.
_WIDENINGS = 3
_STEPPED_BY_HAND = 16  # generations, after which a kernel is quicker
_FEW_STEPS = 100  # of a tile
_BUCKET = 32  # cells


class Sighting:
    """What some marks are at the end of their window, which may be nothing that lasts.

    On the plane `cycle` is their period from then on, and they had been in it for `steady`
    generations.
    """

    is_known = False
    objects: Sequence[ObjectType] = ()
    bodies: Sequence[Body] = ()
    tiles: Mapping[Tile, Ends] = {}
    """The marks, if they are on the plane."""
    cycle: Cycle[Tile] | None = None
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
        across, up, _ = zip(*self.tiles, strict=True)
        return min(across), min(up), max(across), max(up)


Seen = tuple[Sighting, int, int]
"""With the cell that its tiles are counted from."""


class Sightings(NamedTuple):
    known: list[Seen]
    unknown: list[Seen]

    @classmethod
    def of(cls, seen: list[Seen]) -> "Sightings":
        unknown = [it for it in seen if not it[0].is_known]
        return cls([it for it in seen if it[0].is_known] if unknown else seen, unknown)


class Spotter(Generic[T]):
    """It remembers what it has seen, so one serves for many soups."""

    def __init__(self, sandbox: Sandbox[T]) -> None:
        self.sandbox = sandbox
        self._sightings: dict[int, dict[Hashable, Sighting]] = {}
        self._forget()

    def _forget(self) -> None:
        self._remembered, self._older, self._sightings = 0, self._sightings, {}
        self._types: dict[Hashable, list[ObjectType]] = {}

    def _recall(self, key: Hashable, window: int, marks: Callable[[], Marks]) -> None:
        it = self._older.get(window, {}).pop(key, None)
        it = self._sightings[window][key] = it or self._judged(self._sighting(marks()), window)
        self._remembered += len(it.marks) + 20

    def sightings(self, run: CensusRun, window: int, is_hasty: bool) -> Work[Sightings]:
        """Of the run's pieces. In haste, one unknown will do."""
        return Sightings.of((yield from self._seen(run, window)))

    def _seen(self, run: CensusRun, window: int) -> Work[list[Seen]]:
        if self._remembered > _MOST_REMEMBERED:
            self._forget()
        memory = self._sightings.setdefault(window, {})
        unkeyed: dict[int, Sighting] = {}
        for number in [n for n, piece in enumerate(run.pieces) if piece[0] not in memory]:
            if (key := run.pieces[number][0]) is None:
                unkeyed[number] = self._sighting(run.marks(number))
            elif key not in memory:
                self._recall(key, window, partial(run.marks, number))
                yield
        return [(memory.get(it) or unkeyed[n], i, j) for n, (it, i, j, _) in enumerate(run.pieces)]

    def _sighting(self, marks: Marks) -> Sighting:
        return Sighting(marks)

    def _judged(self, it: Sighting, window: int) -> Sighting:
        """Tiles that leave the same trail when they are alone owe nothing to any others."""
        marks = self.sandbox.space.own(it.marks)
        first, last = cells_in(marks, 0), cells_in(marks, 1)
        if max(len(first), len(last)) <= LARGEST_OBJECT:
            self._judge(it, first, last, window)
        return it

    def _judge(
        self, it: Sighting, first: Mapping[T, int], last: Mapping[T, int], window: int
    ) -> None:
        self._cycles(it, first, last, window, window)

    def _cycles(
        self,
        it: Sighting,
        first: Mapping[T, int],
        last: Mapping[T, int],
        window: int,
        patience: int,
    ) -> bool:
        """Whether it is in a cycle. It is known only if that also leaves the same trail."""
        sandbox = self.sandbox
        if not (cycle := find_cycle(sandbox, first, patience)) or cycle.start:
            return False
        times = range(window + 1 if any(cycle.shift) else cycle.period)
        trail = set[T]().union(*(cycle.at(sandbox, time) for time in times))
        if trail == it.marks.keys() and cycle.at(sandbox, window) == last:
            self._know(it, cycle.advanced(sandbox, window), window)
        return True

    def _know(self, it: Sighting, cycle: Cycle[T], steady: int) -> None:
        it.is_known, it.steady, it.objects = True, steady, self._objects(cycle)

    def _objects(self, cycle: Cycle[T]) -> list[ObjectType]:
        sandbox = self.sandbox
        if (key := sandbox.anchored(cycle.phases[0])) not in self._types:
            parts = split(sandbox, cycle)
            if len(parts) == 1:
                types = [object_type(sandbox, cycle)]
            else:
                types = [each for part in parts for each in self._objects(part)]
            self._types |= {sandbox.anchored(it): types for it in self._images(cycle.phases)}
        return self._types[key]

    def _images(self, phases: Sequence[Mapping[T, int]]) -> Sequence[Mapping[T, int]]:
        return phases


class PlaneSpotter(Spotter[Tile]):
    """On the plane there are also ships, sources, and pieces that share a neighbour."""

    sandbox: PlaneSandbox

    def __init__(self, sandbox: PlaneSandbox) -> None:
        super().__init__(sandbox)
        self.lookout = Lookout(sandbox)

    def _sighting(self, marks: Marks) -> Sighting:
        it = Sighting(marks)
        it.tiles = self.sandbox.space.own(marks)
        return it

    def sightings(self, run: CensusRun, window: int, is_hasty: bool) -> Work[Sightings]:
        found = Sightings.of(seen := (yield from self._seen(run, window)))
        if found.unknown and run.has_close_pieces:
            return (yield from self._joined(seen, window, is_hasty))
        return found

    def _joined(self, seen: list[Seen], window: int, is_hasty: bool) -> Work[Sightings]:
        """Pieces that fail alone may be held up by those with which they share a neighbour."""
        nearby, memory = _Nearby(self.sandbox, seen), self._sightings[window]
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
                    self._recall(key, window, partial(_together, key))
                whole[number] = memory[key], x, y
        return Sightings(list(whole.values()), list(unknown.values()))

    def _judge(self, it: Sighting, first: States, last: States, window: int) -> None:
        patience = min(window, _STEPPED_BY_HAND)
        with suppress(NoRoomError):
            may_cycle = len(first) * patience <= _FEW_STEPS or self._may_cycle(first, patience)
            if not (may_cycle and self._cycles(it, first, last, window, patience)):
                self._judge_at_length(it, first, last, window)

    def _may_cycle(self, cells: States, longest: int) -> bool:
        self.quick.lay(cells)
        rhythm = rhythm_of(self.quick.run(2 * longest), 2 * longest, longest)
        return rhythm is not None and not rhythm.gain

    def _judge_at_length(self, it: Sighting, first: States, last: States, window: int) -> None:
        plane = self.quick
        plane.lay(first)
        if plane.trail(window) != it.marks:
            return
        if not last:
            it.is_known = True
            return
        # A cycle or a source is proved below, so here it is enough to have heard it twice.
        if not (rhythm := rhythm_of(plane.run(2 * window), 2 * window, longest=window)):
            return
        if not rhythm.gain:
            if (cycle := find_cycle(plane, last, window)) and not cycle.start:
                # At the start, a ship's spark may have been a piece of its own.
                half = window // 2
                is_steady = finished(plane.after(first, window - half)) == cycle.at(plane, -half)
                self._know(it, cycle, half * is_steady)
        elif grown := self._finder.grown_from(last, rhythm.period, window):
            source = it.source = grown.source
            it.makes = frozenset(
                sort.key for each in source.products for sort in self._objects(each)
            )
            it.is_known, it.objects, it.bodies = True, [grown.type], grown.bodies
            it.steady = source.period * max(1, len(source.made) // len(source.products))

    @cached_property
    def _finder(self) -> SourceFinder:
        return SourceFinder(self.quick, self.lookout)

    @cached_property
    def quick(self) -> PlaneSandbox:
        kernel = kernel_for(self.sandbox, leaps=False)
        return SoupSandbox(self.sandbox, kernel) if kernel else self.sandbox

    def _know(self, it: Sighting, cycle: Cycle[Tile], steady: int) -> None:
        super()._know(it, cycle, steady)
        it.cycle, it.bodies = cycle, [self.lookout.body(cycle)]
        it.pace = cycle.shift[0] / cycle.period, cycle.shift[1] / cycle.period

    def _images(self, phases: Sequence[States]) -> Sequence[States]:
        """Each phase, turned in every way."""
        self._remembered += sum(map(len, phases)) * len(self.sandbox.turns)
        return [transformed(it, turn) for it in phases for turn in self.sandbox.turns]


def _together(group: Iterable[Seen]) -> Marks:
    parts = (translated(it.tiles, (i, j)) for it, i, j in group)
    return dict(sorted(mark for part in parts for mark in part.items()))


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
                halo = halo or near(near(own.tiles))
                sighting, i, j = self._seen[other]
                if not halo.isdisjoint(translated(sighting.tiles, (i - x, j - y))):
                    yield other

"""Every way in which two ships can meet, and two streams of them, on any tiling and rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from tilelife.analysis.cycles import Cycle, find_cycle
from tilelife.analysis.sandbox import PlaneSandbox, States
from tilelife.analysis.separation import clusters
from tilelife.analysis.work import finished
from tilelife.editing import transformed
from tilelife.errors import PatternError
from tilelife.tilings import Tile
from tilelife.tilings.symmetry import Isometry

PATIENCE = 512  # generations that a reaction is given to settle


class Voyage(NamedTuple):
    """A ship on one of a fleet's courses, whose first phase is at a cell in generation `time`."""

    course: int
    i: int = 0
    j: int = 0
    time: int = 0

    def moved(self, i: int = 0, j: int = 0, time: int = 0) -> "Voyage":
        return Voyage(self.course, self.i + i, self.j + j, self.time + time)


class Aftermath(NamedTuple):
    """The ships that fly clear, and whatever else is left."""

    ships: tuple[Voyage, ...]
    ash: States


class Collision(NamedTuple):
    """Two ships, and the last generation in which both are whole."""

    first: Voyage
    second: Voyage
    time: int


class Fleet:
    """A ship on every course that the tiling's symmetries give it."""

    def __init__(self, sandbox: PlaneSandbox, ship: States) -> None:
        cycle = find_cycle(sandbox, ship)
        if not cycle or cycle.shift == (0, 0):
            raise PatternError("that pattern is not a ship, so it has no collisions")
        self.sandbox, self.period = sandbox, cycle.period
        self.courses: list[Cycle[Tile]] = []
        self._shapes: dict[frozenset[tuple[Tile, int]], Voyage] = {}
        for turn in sandbox.turns:
            turned = transformed(cycle.phases[0], turn)
            if sandbox.anchored(turned) not in self._shapes:
                self._add_course(turned)

    def _add_course(self, cells: States) -> None:
        course = find_cycle(self.sandbox, cells)
        assert course
        for age, phase in enumerate(course.phases):
            i, j = self.sandbox.place_of(phase)
            self._shapes[self.sandbox.anchored(phase)] = Voyage(len(self.courses), -i, -j, -age)
        self.courses.append(course)

    def cells(self, voyages: Iterable[Voyage], generation: int = 0) -> dict[Tile, int]:
        return {
            (i + voyage.i, j + voyage.j, slot): state
            for voyage in voyages
            for (i, j, slot), state in self.courses[voyage.course]
            .at(self.sandbox, generation - voyage.time)
            .items()
        }

    def voyage_of(self, cells: States, generation: int = 0) -> Voyage | None:
        """None unless the cells are one ship."""
        voyage = self._shapes.get(self.sandbox.anchored(cells))
        return voyage and voyage.moved(*self.sandbox.place_of(cells), generation)

    def onward(self, voyage: Voyage, periods: int) -> Voyage:
        """The same ship, named by where it is so many periods later."""
        i, j = self.courses[voyage.course].shift
        return voyage.moved(periods * i, periods * j, periods * self.period)

    def plain(self, voyage: Voyage) -> Voyage:
        """One name for each ship."""
        return self.onward(voyage, -(voyage.time // self.period))

    def turned(self, voyage: Voyage, symmetry: Isometry) -> Voyage:
        image = self.voyage_of(
            transformed(self.cells([voyage], voyage.time), symmetry), voyage.time
        )
        assert image
        return image

    def sorted_out(self, cells: States, generation: int) -> Aftermath:
        ships, ash = [], dict[Tile, int]()
        for piece in clusters(self.sandbox, cells):
            if voyage := self.voyage_of(piece, generation):
                ships.append(self.plain(voyage))
            else:
                ash |= piece
        return Aftermath(tuple(sorted(ships)), ash)

    def outcome(self, voyages: Iterable[Voyage], start: int, patience: int = PATIENCE) -> Aftermath:
        """Of ships that are whole in generation `start`."""
        cells = finished(self.sandbox.after(self.cells(voyages, start), patience))
        return self.sorted_out(cells, start + patience)

    def meetings(self, first: int, second: int) -> list[Collision]:
        """Each ship on the second course that disturbs `Voyage(first)`, on another heading."""
        (ai, aj), (bi, bj) = self.courses[first].shift, self.courses[second].shift
        di, dj = ai - bi, aj - bj
        if not (di or dj):
            return []
        # A period later the first ship is as it was, and the second has moved by -(di, dj).
        encounters = defaultdict[Voyage, set[int]](set)
        for now, age in product(range(self.period), repeat=2):
            tiles = self.courses[first].phases[now]
            near = {other for tile in tiles for other in self.sandbox.ball(tile, 2)}
            for (i, j, slot), (u, v, like) in product(near, self.courses[second].phases[age]):
                if slot == like:
                    _, x, y, time = self.plain(Voyage(second, i - u, j - v, now - age))
                    laps = -((x * di + y * dj) // (di * di + dj * dj))
                    other = Voyage(second, x + laps * di, y + laps * dj, time)
                    encounters[other].add(now + laps * self.period)
        found = (self._touch(Voyage(first), *it) for it in sorted(encounters.items()))
        return [collision for collision in found if collision]

    def _touch(self, first: Voyage, second: Voyage, times: set[int]) -> Collision | None:
        """`times` are the generations in which the ships would have a neighbour in common."""
        for time in sorted(times):
            one, other = self.cells([first], time + 1), self.cells([second], time + 1)
            together = self.sandbox.step(self.cells([first, second], time))
            if one.keys() & other or together != one | other:
                return Collision(first, second, time)
        return None

    def collisions(self) -> list[Collision]:
        """One of each kind. Two are of a kind if a symmetry takes one to the other."""
        kinds: dict[tuple[tuple[Tile, int], ...], Collision] = {}
        for pair in combinations_with_replacement(range(len(self.courses)), 2):
            for it in self.meetings(*pair):
                cells = self.cells(it[:2], it.time)
                images = (transformed(cells, turn) for turn in self.sandbox.turns)
                kinds.setdefault(min(tuple(sorted(self.sandbox.anchored(c))) for c in images), it)
        return list(kinds.values())

    def outflow(self, collision: Collision, period: int, ships: int = 30) -> Counter[int] | None:
        """Of two streams whose first ships so collide, and which have a ship every `period`.

        It is how many leave on each course, for so many more `ships` in each stream. None means
        that the ash changes too.
        """

        def after(length: int) -> tuple[Counter[int], States]:
            voyages = (it.moved(time=n * period) for it in collision[:2] for n in range(length))
            left = self.outcome(voyages, collision.time, 2 * ships * period + PATIENCE)
            return Counter(ship.course for ship in left.ships), left.ash

        (fewer, ash), (more, more_ash) = after(ships), after(2 * ships)
        return more - fewer if ash == more_ash else None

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


class Flight(NamedTuple):
    """A ship on one of a fleet's courses, whose first phase is at a cell in generation `time`."""

    course: int
    i: int = 0
    j: int = 0
    time: int = 0

    def moved(self, i: int = 0, j: int = 0, time: int = 0) -> "Flight":
        return Flight(self.course, self.i + i, self.j + j, self.time + time)


class Aftermath(NamedTuple):
    """The ships that fly clear, and whatever else is left."""

    ships: tuple[Flight, ...]
    ash: States


class Collision(NamedTuple):
    """Two ships, and the last generation in which both are whole."""

    first: Flight
    second: Flight
    time: int


class Fleet:
    """A ship on every course that the tiling's symmetries give it."""

    def __init__(self, sandbox: PlaneSandbox, ship: States) -> None:
        cycle = find_cycle(sandbox, ship)
        if not cycle or cycle.shift == (0, 0):
            raise PatternError("that pattern is not a ship, so it has no collisions")
        self.sandbox, self.period = sandbox, cycle.period
        self.courses: list[Cycle[Tile]] = []
        self._shapes: dict[frozenset[tuple[Tile, int]], Flight] = {}
        for turn in sandbox.turns:
            turned = transformed(cycle.phases[0], turn)
            if sandbox.anchored(turned) not in self._shapes:
                self._add_course(turned)

    def _add_course(self, cells: States) -> None:
        course = find_cycle(self.sandbox, cells)
        assert course
        for age, phase in enumerate(course.phases):
            i, j = self.sandbox.place_of(phase)
            self._shapes[self.sandbox.anchored(phase)] = Flight(len(self.courses), -i, -j, -age)
        self.courses.append(course)

    def cells(self, flights: Iterable[Flight], generation: int = 0) -> dict[Tile, int]:
        return {
            (i + flight.i, j + flight.j, slot): state
            for flight in flights
            for (i, j, slot), state in self.courses[flight.course]
            .at(self.sandbox, generation - flight.time)
            .items()
        }

    def flight_of(self, cells: States, generation: int = 0) -> Flight | None:
        """None unless the cells are one ship."""
        flight = self._shapes.get(self.sandbox.anchored(cells))
        return flight and flight.moved(*self.sandbox.place_of(cells), generation)

    def onward(self, flight: Flight, periods: int) -> Flight:
        """The same ship, named by where it is so many periods later."""
        i, j = self.courses[flight.course].shift
        return flight.moved(periods * i, periods * j, periods * self.period)

    def plain(self, flight: Flight) -> Flight:
        """One name for each ship."""
        return self.onward(flight, -(flight.time // self.period))

    def turned(self, flight: Flight, symmetry: Isometry) -> Flight:
        image = self.flight_of(
            transformed(self.cells([flight], flight.time), symmetry), flight.time
        )
        assert image
        return image

    def sorted_out(self, cells: States, generation: int) -> Aftermath:
        ships, ash = [], dict[Tile, int]()
        for piece in clusters(self.sandbox, cells):
            if flight := self.flight_of(piece, generation):
                ships.append(self.plain(flight))
            else:
                ash |= piece
        return Aftermath(tuple(sorted(ships)), ash)

    def outcome(self, flights: Iterable[Flight], start: int, patience: int = PATIENCE) -> Aftermath:
        """Of ships that are whole in generation `start`."""
        cells = finished(self.sandbox.after(self.cells(flights, start), patience))
        return self.sorted_out(cells, start + patience)

    def meetings(self, first: int, second: int) -> list[Collision]:
        """Each ship on the second course that disturbs `Flight(first)`, on another heading."""
        (ai, aj), (bi, bj) = self.courses[first].shift, self.courses[second].shift
        di, dj = ai - bi, aj - bj
        if not (di or dj):
            return []
        # A period later the first ship is as it was, and the second has moved by -(di, dj).
        encounters = defaultdict[Flight, set[int]](set)
        for now, age in product(range(self.period), repeat=2):
            tiles = self.courses[first].phases[now]
            near = {other for tile in tiles for other in self.sandbox.ball(tile, 2)}
            for (i, j, slot), (u, v, like) in product(near, self.courses[second].phases[age]):
                if slot == like:
                    _, x, y, time = self.plain(Flight(second, i - u, j - v, now - age))
                    laps = -((x * di + y * dj) // (di * di + dj * dj))
                    other = Flight(second, x + laps * di, y + laps * dj, time)
                    encounters[other].add(now + laps * self.period)
        found = (self._touch(Flight(first), *it) for it in sorted(encounters.items()))
        return [collision for collision in found if collision]

    def _touch(self, first: Flight, second: Flight, times: set[int]) -> Collision | None:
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
            flights = (it.moved(time=n * period) for it in collision[:2] for n in range(length))
            left = self.outcome(flights, collision.time, 2 * ships * period + PATIENCE)
            return Counter(ship.course for ship in left.ships), left.ash

        (fewer, ash), (more, more_ash) = after(ships), after(2 * ships)
        return more - fewer if ash == more_ash else None

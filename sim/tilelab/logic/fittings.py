"""The kit's parts as they stand on a lane: their tiles, and the room that they take."""

from collections.abc import Iterable

from tilelab.logic.kit import PERIOD, REFLECTED, Kit
from tilelab.logic.lanes import PACE, PROBE, STEPS, Lane
from tilelab.reactions import Voyage
from tilelife.tilings import Tile
from tilelife.tilings.geometry import Cell, Point, to_world

PROBE_GAP = 3  # cells from a probe to its eater's mouth
_VISIT = 30  # generations in which an eater or a reflector has done with a ship


class Fittings:
    def __init__(self) -> None:
        self.kit = Kit()
        self.fleet = self.kit.fleet
        # Each is a turn of the others about cell (0, 0), so a crossing is alike on every course.
        turns = [turn for turn in self.fleet.sandbox.turns if not turn.flips]
        self._flights = sorted(self.fleet.turned(Voyage(0, -1, 0), turn) for turn in turns)

    def flight(self, lane: Lane, place: int = 0) -> Voyage:
        return self._flights[lane.course].moved(*lane.cell(place), lane.time_at(place))

    def gun(self, lane: Lane) -> set[Tile]:
        if lane.source is not None:
            return set()
        return self.kit.gun(self.flight(lane, lane.start), lane.gun_mirrored)

    def eater(self, lane: Lane) -> set[Tile]:
        """Or the reflector that stands in its place."""
        part = self.kit.reflector if lane.is_bent else self.kit.eater
        return part(self.flight(lane, lane.end), lane.eater_mirrored)

    def switch(self, lane: Lane) -> set[Tile]:
        return self.kit.eater(self.flight(lane, lane.start), lane.gun_mirrored)

    def probe(self, lane: Lane) -> set[Tile]:
        flight = self.flight(lane, lane.end - PROBE_GAP - PROBE)
        return set().union(*(self._ship(flight, age) for age in range(PERIOD)))

    def ship_room(self, course: int) -> set[Cell]:
        return self._room(self._ship(self._flights[course], age) for age in range(PACE))

    def gun_room(self, course: int, mirrored: bool) -> set[Cell]:
        """Less the ship in its last two cells, which is the lane's."""
        flight = self._flights[course]._replace(time=0)
        return self._room(
            self.kit.gun(flight.moved(time=early), mirrored)
            - (self._ship(flight, -early) if early <= 2 * PACE else set())
            for early in range(1, PERIOD + 1)
        )

    def eater_room(self, course: int, mirrored: bool) -> set[Cell]:
        flight = self._flights[course]
        return self._room(self._trouble(self.kit.eater(flight, mirrored), flight, ()))

    def reflector_room(self, course: int, mirrored: bool) -> set[Cell]:
        flight = self._flights[course]._replace(time=0)
        onward = self.kit.beside(flight, REFLECTED, mirrored)
        return self._room(self._trouble(self.kit.reflector(flight, mirrored), flight, (onward,)))

    def reflected(self, course: int, mirrored: bool) -> Lane:
        """The lane that leaves a reflector at the end of Lane(course, 0, 0, 0)."""
        onward = self.kit.beside(self._flights[course], REFLECTED, mirrored)
        like = self._flights[onward.course]
        return Lane(onward.course, onward.i - like.i, onward.j - like.j, onward.time - like.time)

    def _trouble(
        self, part: set[Tile], arrives: Voyage, leaves: tuple[Voyage, ...]
    ) -> list[set[Tile]]:
        """A part's phases as a ship comes, less that ship or another while it is whole."""
        sandbox, phases = self.fleet.sandbox, []
        cells = dict.fromkeys(part | self._ship(arrives, 0), 1)
        for age, phase in enumerate(sandbox.phases(cells, _VISIT)):
            ships = (self.fleet.cells([it], arrives.time + age).keys() for it in (arrives, *leaves))
            phases.append(phase.keys() - next((it for it in ships if it <= phase.keys()), set()))
        return [part, *phases]

    def _ship(self, flight: Voyage, age: int) -> set[Tile]:
        return set(self.fleet.cells([flight], flight.time + age))

    def _room(self, phases: Iterable[set[Tile]]) -> set[Cell]:
        return {(i, j) for i, j, _ in self.fleet.sandbox.near(set().union(*phases))}

    def middle(self, lane: Lane, place: int) -> Point:
        """Of a ship at that place. It flies half a row to the right of the lane's cells."""
        i, j = lane.cell(place)
        ri, rj = STEPS[lane.course - 1]
        return to_world(self.fleet.sandbox.tiling.basis, i + ri / 2, j + rj / 2)

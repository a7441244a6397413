"""Lanes, and the room that their guns, eaters and meetings take.

Each thing takes the cells of every tile that it ever brings to life, and of their neighbours.
Things that share no cell cannot affect one another. A set of cells is an integer, a bit to a cell.
"""

from collections.abc import Iterable
from copy import copy
from functools import cache

from tilelab.logic.fittings import PROBE_GAP, Fittings
from tilelab.logic.lanes import MEETING_RADIUS, MEETING_ROOM, PROBE, STEPS, Lane, Stretch, met
from tilelife.tilings.geometry import Cell

_MARGIN = 64  # cells: twice as many as anything reaches beyond the floor
_GUN_LENGTH = 14
_SLACK = 12  # how much farther than the least a gun or an eater may stand


class Footprints:
    """For a floor of `height` rows of cells, which goes on without end to the right."""

    def __init__(self, fittings: Fittings, height: int) -> None:
        self.height, self._rows = height, height + _MARGIN
        self._left = -height // 2 - 2 * _MARGIN
        poses = [(course, mirrored) for course in range(6) for mirrored in (False, True)]
        self._guns = {pose: self._shape(fittings.gun_room(*pose)) for pose in poses}
        self._eaters = {pose: self._shape(fittings.eater_room(*pose)) for pose in poses}
        self._reflectors = {pose: self._shape(fittings.reflector_room(*pose)) for pose in poses}
        self.reflected = {pose: fittings.reflected(*pose) for pose in poses}
        self._ships = [self._shape(fittings.ship_room(course)) for course in range(6)]
        self._meeting = self._shape(MEETING_ROOM)
        self._run = cache(self._swept)

    def _shape(self, cells: Iterable[Cell]) -> tuple[int, int]:
        """The bits, and the offset of the lowest."""
        offsets = {i * self._rows + j for i, j in cells}
        least = min(offsets)
        return sum(1 << offset - least for offset in offsets), least

    def _at(self, shape: tuple[int, int], cell: Cell) -> int:
        return shape[0] << (cell[0] - self._left) * self._rows + cell[1] + _MARGIN // 2 + shape[1]

    def _swept(self, course: int, length: int) -> tuple[int, int]:
        (bits, least), (di, dj) = self._ships[course], STEPS[course]
        step, swept = di * self._rows + dj, 0
        for _ in range(length + 1):
            swept = swept << abs(step) | bits
        return swept, least + min(step * length, 0)

    def flight(self, lane: Lane, start: int, end: int) -> int:
        """A ship is whole a little inside its gun and its eater."""
        return self._at(self._run(lane.course, end - start + 4), lane.cell(start - 2))

    def gun(self, lane: Lane) -> int:
        return self._at(self._guns[lane.course, lane.gun_mirrored], lane.cell(lane.start))

    def eater(self, lane: Lane, place: int, mirrored: bool) -> int:
        return self._at(self._eaters[lane.course, mirrored], lane.cell(place))

    def reflector(self, lane: Lane, place: int, mirrored: bool) -> int:
        return self._at(self._reflectors[lane.course, mirrored], lane.cell(place))

    def meeting(self, cell: Cell) -> int:
        return self._at(self._meeting, cell)


class Floor:
    """A method that adds something says whether there was room. If not, the floor is spoilt."""

    def __init__(self, prints: Footprints) -> None:
        self.prints = prints
        self.lanes: list[Lane] = []
        self._flights: list[int] = []
        self._fixtures: list[int] = []  # a lane's gun, meetings and eaters
        self._solid = 0
        self._flying = [0, 0, 0]  # on each axis
        self._joined = frozenset[tuple[int, int]]()

    def copy(self) -> "Floor":
        twin = copy(self)
        twin.lanes, twin._flights = self.lanes[:], self._flights[:]
        twin._fixtures, twin._flying = self._fixtures[:], self._flying[:]
        return twin

    def add(self, lane: Lane, targets: Iterable[int] = ()) -> int:
        """A lane that takes no room yet, and may cross its targets at any lag."""
        number = len(self.lanes)
        self.lanes.append(lane)
        self._flights.append(0)
        self._fixtures.append(0)
        self._joined |= {(target, number) for target in targets}
        return number

    def is_free(self, cells: int, *users: int) -> bool:
        """Of everything but the users' ships."""
        if cells & self._solid:
            return False
        flying = self._flying[:]
        for user in users:
            flying[self.lanes[user].course % 3] ^= self._flights[user]
        return not any(cells & axis for axis in flying)

    def take(self, cells: int, *users: int) -> bool:
        if not self.is_free(cells, *users):
            return False
        self._solid |= cells
        for user in users:
            self._fixtures[user] |= cells
        return True

    def fly(self, number: int, start: int, end: int) -> bool:
        """Makes a lane longer. It must pass every lane that it crosses and is not joined to."""
        cells = self.prints.flight(self.lanes[number], start, end)
        if is_clear := self._is_clear(number, cells ^ self._flights[number]):
            self._span(number, start, end, cells)
        return is_clear

    def reaching(self, number: int, most: int) -> Lane:
        """The lane, lengthened by nearly as much as it could be."""
        lane = self.lanes[number]
        end, step = lane.last, most
        while step > 4 and end < lane.last + most:
            if self._has(lane.cell(end + step)):
                end += step * self._is_clear(number, self.prints.flight(lane, end, end + step))
            step //= 2
        return lane._replace(end=end, eater_mirrored=False)

    def _is_clear(self, number: int, new: int) -> bool:
        lane = self.lanes[number]
        if new & self._solid != new & self._fixtures[number]:
            return False
        axes = [axis for axis, flying in enumerate(self._flying) if new & flying]
        for other, it in enumerate(self.lanes if axes else ()):
            if (
                it.course % 3 in axes
                and other != number
                and (min(number, other), max(number, other)) not in self._joined
                and not lane.passes(it)
                and new & self._flights[other]
            ):
                return False
        return True

    def _span(self, number: int, start: int, end: int, cells: int) -> None:
        lane = self.lanes[number] = self.lanes[number]._replace(start=start, end=end)
        self._flying[lane.course % 3] ^= cells ^ self._flights[number]
        self._flights[number] = cells

    def put_input(self, number: int) -> bool:
        lane = self.lanes[number]
        switch = self.prints.eater(lane, lane.start, lane.gun_mirrored)
        return self.take(self.prints.gun(lane) | switch, number)

    def put_shot(self, aim: Lane, targets: list[int]) -> bool:
        """A lane with its gun, and its meetings with the targets in turn."""
        places = [self.lanes[target].crossing(aim)[0] for target in targets]
        if not all(self._has(aim.cell(it)) for it in (aim.start - _GUN_LENGTH, aim.start, aim.end)):
            return False
        number, lanes = self.add(aim, targets), self.lanes
        for target, place in zip(targets, places, strict=True):
            if not self.take(self.prints.meeting(lanes[target].cell(place)), target, number):
                return False
        for target, place in zip(targets, places, strict=True):
            if not self.fly(target, lanes[target].start, max(place, lanes[target].end)):
                return False
        if not (self.fly(number, aim.start, aim.end) and self._put_gun(number)):
            return False
        lanes[number] = lanes[number].firing(-1)
        for target in targets:
            lanes[target], lanes[number] = met(lanes[target], lanes[number])
        return True

    def _has(self, cell: Cell) -> bool:
        i, j = cell
        return _MARGIN <= j <= self.prints.height + 4 and i + j / 2 > -_MARGIN

    def _put_gun(self, number: int) -> bool:
        """As near before the lane's first meeting as there is room."""
        lane = self.lanes[number]
        nearest = lane.start - MEETING_RADIUS
        for start in range(nearest, nearest - _SLACK, -1):
            for mirrored in (False, True):
                moved = lane._replace(start=start, gun_mirrored=mirrored)
                if self.is_free(cells := self.prints.gun(moved), number):
                    self.lanes[number] = moved
                    return self.take(cells, number) and self.fly(number, start, lane.end)
        return False

    def put_eater(self, number: int, nearest: int) -> bool:
        lane = self.lanes[number]
        for end in range(nearest, nearest + _SLACK):
            for mirrored in (False, True):
                if self.take(self.prints.eater(lane, end, mirrored), number):
                    self.lanes[number] = lane._replace(eater_mirrored=mirrored)
                    return self.fly(number, lane.start, end)
        return False

    def put_reflector(self, number: int, end: int, mirrored: bool) -> bool:
        """It adds the lane that leaves the reflector. If there is no room, it spoils nothing."""
        trial, lane = self.copy(), self.lanes[number]
        if not self._has(lane.cell(end + 4)):
            return False
        onward, (i, j) = self.prints.reflected[lane.course, mirrored], lane.cell(end)
        stretch = Stretch(0, lane.stretches[-1].truth, lane.ready_at(end) + onward.time)
        onward = Lane(onward.course, i + onward.i, j + onward.j, lane.time_at(end) + onward.time)
        trial.lanes[number] = lane._replace(eater_mirrored=mirrored, is_bent=True)
        new = trial.add(onward._replace(stretches=(stretch,), source=number), [number])
        cells = self.prints.reflector(lane, end, mirrored)
        if (
            trial.take(cells, number, new)
            and trial.fly(number, lane.start, end)
            and trial.fly(new, 0, 0)
        ):
            vars(self).update(vars(trial))
            return True
        return False

    def put_probe(self, number: int, start: int) -> bool:
        lane, end = self.lanes[number], start + PROBE + PROBE_GAP
        probe = self.prints.flight(lane, start, end)
        cells = probe | self.prints.eater(lane, end, lane.eater_mirrored)
        return self.take(cells, number) and self.fly(number, lane.start, end)

    def lift_eater(self, number: int) -> None:
        lane = self.lanes[number]
        cells = self.prints.eater(lane, lane.end, lane.eater_mirrored)
        self._solid ^= cells
        self._fixtures[number] ^= cells
        self.cut_back(number)

    def cut_back(self, number: int) -> None:
        """To its last meeting."""
        lane = self.lanes[number]
        self._span(number, lane.start, lane.last, self.prints.flight(lane, lane.start, lane.last))

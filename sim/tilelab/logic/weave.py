"""Fits a volley into a strip, with inputs along the top and outputs along the bottom.

It is a beam search, a shot at a time. It makes small machines, but may find none.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from math import dist, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from tilelab.logic.circuit import LogicCircuit
from tilelab.logic.fittings import Fittings
from tilelab.logic.floor import Floor, Footprints
from tilelab.logic.kit import PERIOD
from tilelab.logic.lanes import (
    CANCELLING,
    INPUT_TIMES,
    MEETING_RADIUS,
    TAPPING,
    Lane,
    Wiring,
    met,
)
from tilelab.logic.shots import Gunner, Shot
from tilelife.tilings.geometry import Point

_BEAM = 16
_TRIES = 24  # on one floor and course
_LUCK = 30  # the most that chance adds to a cost
_PATIENCE = 8  # tries at each shot, on average
HEIGHT = 120
AREA = 1000
PULL = 2
SEED = 0
_REACH = 48  # cells by which a lane may be lengthened for a meeting
_STUB = 14  # cells kept clear at the end of a lane that is still to be crossed
_DOWN = (0, 1)  # courses
_APART = 2 * MEETING_RADIUS + 1


class Aim(NamedTuple):
    """A lane to try, and about how much it would add to the floor's cost."""

    cost: float
    lane: Lane
    targets: tuple[int, ...]


def weave(circuit: LogicCircuit, fittings: Fittings) -> Wiring | None:
    """At a dead end it goes back, farther each time, and now and then allows two more guns."""
    if len(circuit.gates) > 5:
        return None
    volley = Gunner(circuit).volley()
    height = round(min(26 * sqrt(len(volley.shots) - 1), HEIGHT)) + 8
    prints, random = Footprints(fittings, height), Random(SEED)
    weaver = Weaver(volley.shots, [volley.carriers[it] for it in circuit.outputs], prints, random)
    beams, farthest, setbacks = [[Floor(prints)]], 0, 0
    for _ in range(_PATIENCE * len(volley.shots) + 40):
        number = len(beams) - 1
        if floors := weaver.grown(beams[-1]):
            if number + 1 == len(weaver.shots):
                inputs = [weaver.shots.index(Shot(truth)) for truth in circuit.inputs.values()]
                return Wiring(tuple(floors[0].lanes), inputs, weaver.outputs)
            beams.append(floors)
            continue
        farthest, setbacks = max(farthest, number), 1 if number > farthest else setbacks + 1
        back = number - 2 * setbacks
        if setbacks % 2 == 0:
            lane = random.choice(
                [*weaver.shots[number].targets, number][
                    : 3 if number in weaver.outputs else max(len(weaver.shots[number].targets), 1)
                ]
            )
            back = min(back, lane) if lane in weaver.outputs else back
            weaver = weaver.with_copy(lane, max(number, lane + 1))
            farthest += 2
        del beams[max(back, 0) + 1 :]
    return None


def _spots(shots: tuple[Shot, ...], outputs: list[int], height: int) -> list[Point]:
    """Where each shot would best be: in order from the left, and between those that it joins."""
    joined: list[list[int]] = [[] for _ in shots]
    latest = list(range(len(shots)))
    for number, shot in enumerate(shots):
        for target in shot.targets:
            joined[number].append(latest[target])
            joined[latest[target]].append(number)
        if len(shot.targets) > 1:
            latest[shot.targets[1]] = number
    inner = [number for number, shot in enumerate(shots) if shot.targets]
    depths = [0.0] * len(shots)
    for number in inner * 30:
        pulls = [depths[it] for it in joined[number]] + [1.0] * (number in outputs)
        depths[number] = fmean(pulls)
    rows = dict.fromkeys(range(len(shots)), float(height))
    for rank, number in enumerate(sorted(inner, key=depths.__getitem__)):
        rows[number] = (height - 10) * (1 - (rank + 0.5) / len(inner))
    return [(number * AREA / height, row) for number, row in rows.items()]


def _across(lane: Lane, place: int) -> float:
    """How far to the right, in cells."""
    i, j = lane.cell(place)
    return i + j / 2


class Weaver:
    def __init__(
        self, shots: tuple[Shot, ...], outputs: list[int], prints: Footprints, random: Random
    ) -> None:
        self.shots, self.outputs = shots, outputs
        self._prints, self._random = prints, random
        self._last_use = {lane: n for n, shot in enumerate(shots) for lane in shot.targets}
        self._spots = _spots(shots, outputs, prints.height)

    def with_copy(self, lane: int, at: int) -> "Weaver":
        """Two more shots negate a lane twice, and the second stands in for it from then on."""

        def moved(number: int) -> int:
            return at + 1 if number == lane else number + 2 * (number >= at)

        later = [Shot(it.truth, tuple(map(moved, it.targets))) for it in self.shots[at:]]
        shots = (*self.shots[:at], Shot(0, (lane,)), Shot(0, (at,)), *later)
        return Weaver(shots, list(map(moved, self.outputs)), self._prints, self._random)

    def grown(self, floors: list[Floor]) -> list[Floor]:
        """The best few floors that have the next shot too."""
        shot = self.shots[len(floors[0].lanes)]
        grow = self._crossed if shot.targets else self._fed
        children = [child for floor in floors for child in grow(floor, shot)]
        return children and self._varied(children)

    def _varied(self, floors: list[Floor]) -> list[Floor]:
        """The cheapest floors, but first one for each way that their open lanes can head."""
        now = len(floors[0].lanes) - 1
        open_lanes = [lane for lane, last in self._last_use.items() if lane <= now < last]
        seen, ranked = Counter[tuple[int, ...]](), []
        for floor in sorted(floors, key=lambda it: self._cost(it) + _LUCK * self._random.random()):
            courses = tuple(floor.lanes[lane].course for lane in open_lanes)
            ranked.append((seen[courses], floor))
            seen[courses] += 1
        return [floor for _, floor in sorted(ranked, key=lambda it: it[0])[:_BEAM]]

    def _cost(self, floor: Floor) -> float:
        return sum(
            lane.end - lane.start + self._astray(lane, number)
            for number, lane in enumerate(floor.lanes)
        )

    def _astray(self, lane: Lane, number: int) -> float:
        return PULL * dist((_across(lane, 0), lane.j), self._spots[number])

    def _is_wanted(self, lane: int, now: int) -> bool:
        return lane in self.outputs or self._last_use.get(lane, 0) > now

    def _fed(self, floor: Floor, shot: Shot) -> Iterator[Floor]:
        """With a gun on the top edge, to the right of those before."""
        top = self._prints.height
        before = [it.i for it, s in zip(floor.lanes, self.shots, strict=False) if not s.targets]
        spot = round(self._spots[len(floor.lanes)][0] - top / 2)
        for course in _DOWN * 2:
            first = max(
                spot - 40 * course + self._random.randrange(40), *(i + 12 for i in before), -top
            )
            for i in range(first, first + 4 * _TRIES, 4):
                time, mirrored = self._random.choice(INPUT_TIMES), self._random.random() < 0.5
                lane = Lane(course, i, top, time, gun_mirrored=mirrored).firing(shot.truth)
                child = floor.copy()
                number = child.add(lane)
                cells = self._prints.gun(lane) | self._prints.eater(lane, 0, mirrored)
                if child.take(cells, number) and self._close(child, number, 8):
                    yield child
                    break

    def _crossed(self, floor: Floor, shot: Shot) -> Iterator[Floor]:
        """With the cheapest lane that fits on each course."""
        floor, number = floor.copy(), len(floor.lanes)
        for target in shot.targets:
            if target not in self.outputs:
                floor.lift_eater(target)
        places = {target: self._places(floor, target) for target in shot.targets}
        # The order matters only to what is left of the second target.
        spent = shot.targets[1] if len(shot.targets) > 1 else None
        is_ordered = spent is not None and self._is_wanted(spent, number)
        orders = [shot.targets] if is_ordered else list(permutations(shot.targets))
        for course in _DOWN if number in self.outputs else range(6):
            if all(floor.lanes[target].course % 3 != course % 3 for target in shot.targets):
                aims = [it for order in orders for it in self._aims(floor, course, order, places)]
                for _, lane, order in sorted(aims)[:_TRIES]:
                    if self._shoot(child := floor.copy(), lane, order):
                        yield child
                        break

    def _aims(
        self, floor: Floor, course: int, targets: tuple[int, ...], places: dict[int, set[int]]
    ) -> Iterator[Aim]:
        """Lanes from the first meeting to the last, at times that would do for both."""
        first, last = floor.lanes[targets[0]], floor.lanes[targets[-1]]
        for place in places[targets[-1]]:
            aim = Lane(course, *last.cell(place), 0)
            here, start = first.crossing(aim)
            if here not in places[targets[0]] or (len(targets) > 1 and start > -_APART):
                continue
            times = set.intersection(*(self._times(floor, target, aim) for target in targets))
            if times and -4 <= aim.cell(start - 16)[1] <= self._prints.height + 4:
                cost = max(here - first.end, 0) + max(place - last.end, 0) - start
                cost += self._astray(aim, len(floor.lanes)) + _LUCK * self._random.random()
                time = self._random.choice(sorted(times))
                yield Aim(cost, aim._replace(start=start, time=time), targets)

    def _places(self, floor: Floor, number: int) -> set[int]:
        """Where a lane's last stretch could have a meeting."""
        lane, places = floor.lanes[number], set()
        for place in range(lane.stretches[-1].start + MEETING_RADIUS, lane.end + _REACH):
            cell = lane.cell(place)
            if not (0 <= cell[1] <= self._prints.height and _across(lane, place) > -_REACH):
                break
            if floor.is_free(self._prints.meeting(cell), number):
                if place > lane.end and not floor.can_fly(number, place, place):
                    break
                places.add(place)
        return places

    def _times(self, floor: Floor, target: int, aim: Lane) -> set[int]:
        lane, number = floor.lanes[target], len(floor.lanes)
        is_wanted = self._is_wanted(target, number)
        is_leftover = is_wanted and target in self.shots[number].targets[1:]
        turn = lane.turn_to(aim)
        lags = frozenset[int]() if is_leftover else TAPPING[turn]
        is_last = lane.crossing(aim)[0] > max(lane.meetings, default=lane.start)
        if is_last and (is_leftover or not is_wanted):
            lags |= CANCELLING[turn]
        now = lane.lag_of(aim)
        return {(lag - now) % PERIOD for lag in lags}

    def _shoot(self, floor: Floor, aim: Lane, targets: tuple[int, ...]) -> bool:
        number = floor.add(aim, targets)
        if not floor.fly(number, aim.start, 0):
            return False
        for target in targets:
            lane = floor.lanes[target]
            place = lane.crossing(aim)[0]
            if not (
                floor.take(self._prints.meeting(lane.cell(place)), target, number)
                and floor.fly(target, lane.start, max(place, lane.end))
            ):
                return False
        if not floor.put_gun(number):
            return False
        lanes = floor.lanes
        lanes[number] = lanes[number].firing(-1)
        for target in targets:
            lanes[target], lanes[number] = met(lanes[target], lanes[number])
        ended = [target for target in targets if target not in self.outputs]
        return all(self._close(floor, it, lanes[it].end) for it in (number, *ended))

    def _close(self, floor: Floor, number: int, place: int) -> bool:
        """Ends a lane, some way past a place."""
        lane = floor.lanes[number]
        if number in self.outputs:
            return floor.put_probe(number, lane.j + _APART)
        is_wanted = self._is_wanted(number, len(floor.lanes) - 1)
        return floor.put_eater(number, place + (_STUB if is_wanted else 2))

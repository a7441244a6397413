"""Fits a volley into a strip, with inputs along the top and outputs along the bottom.

It is a beam search, which adds one lane at a time by trying many at random, from a fixed seed. It
makes small machines, but may find none.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

from tilelab.logic.aiming import Aim, Demands, aims_on
from tilelab.logic.circuit import LogicCircuit
from tilelab.logic.fittings import Fittings
from tilelab.logic.floor import Floor, Footprints
from tilelab.logic.kit import PERIOD
from tilelab.logic.lanes import INPUT_TIMES, Harness, Lane
from tilelab.logic.shots import Gunner, Shot

_MAX_GATES = 24
_SEED = 3  # Most will do. This one makes a tidy four-bit adder.
_BEAM = 8
_CHILDREN = 24  # from which the next beam is chosen
_TRIES = 160  # at most, to find them
_PATIENCE = 5000  # tries in all, so that failure takes only seconds
_BEND_CHANCE = 0.6  # by the last try
_REACH = 96  # the most cells by which a lane is lengthened to be crossed
_STUB = 14  # cells kept clear at the end of a lane that is still wanted
_DOWN = (0, 1)  # courses
_INPUT_COURSE = 1
# Costs are in cells of lane.
_BEND_COST = 30
_SIBLING_COST = 20
_STUCK_COST = 220
_SIZE_COST = 0.7  # of a cell's width or height


class Draft(NamedTuple):
    """For each shot so far, its first lane, and the one that now carries what it left."""

    floor: Floor
    firsts: tuple[int, ...] = ()
    tips: tuple[int, ...] = ()


class Errand(NamedTuple):
    """To make a shot, or to take what it carries to the bottom edge."""

    shot: int
    is_output: bool = False


def weave(circuit: LogicCircuit, fittings: Fittings) -> Harness | None:
    if len(circuit.gates) > _MAX_GATES or not (volley := Gunner(circuit).volley()):
        return None
    shots, outputs = volley.shots, [volley.carriers[truth] for truth in circuit.outputs]
    prints = Footprints(fittings, 130 + 4 * len(shots))
    if not (draft := Weaver(shots, outputs, prints).draft()):
        return None
    inputs = [draft.firsts[shots.index(Shot(truth))] for truth in circuit.inputs.values()]
    outputs = [draft.tips[shot] for shot in outputs]
    # The outputs' lanes have been kept clear all the way down. Their probes go as high as they can.
    lanes = draft.floor.lanes
    lowest = min(lane.cell(place)[1] for lane in lanes for place in (lane.start, lane.last))
    for row in range(lowest - 6, -1, -1):
        floor = draft.floor.copy()
        for lane in set(outputs):
            floor.cut_back(lane)
        if all(floor.put_probe(lane, lanes[lane].j - row) for lane in set(outputs)):
            return Harness(tuple(floor.lanes), inputs, outputs)
    return None


def _across(lane: Lane, place: int) -> float:
    """How many cells to the right."""
    i, j = lane.cell(place)
    return i + j / 2


def _all_aims(demands: Demands, *targets: Lane) -> list[Aim]:
    return sorted(aim for course in range(6) for aim in aims_on(course, targets, demands))


def _least_length(demands: Demands, *targets: Lane) -> int:
    nearest = (next(aims_on(course, targets, demands), None) for course in range(6))
    return min([_STUCK_COST, *(aim.length for aim in nearest if aim)])


class Weaver:
    def __init__(self, shots: tuple[Shot, ...], outputs: list[int], prints: Footprints) -> None:
        self._shots, self._outputs, self._prints = shots, outputs, prints
        self._random = Random(_SEED)
        self._tries, self._setbacks = 0, Counter[Errand]()
        self._users: list[list[int]] = [[] for _ in shots]
        for number, shot in enumerate(shots):
            for target in shot.targets:
                self._users[target].append(number)
        self._aims, self._least_length = cache(_all_aims), cache(_least_length)

    def draft(self) -> Draft | None:
        """At a dead end it goes back, farther each time, and is dealt other choices."""
        errands = list(self._errands())
        beams = [[Draft(Floor(self._prints))]]
        while len(beams) <= len(errands):
            errand = errands[len(beams) - 1]
            if beam := self._grown(beams[-1], errand):
                beams.append(beam)
            elif self._tries > _PATIENCE:
                return None
            else:
                self._setbacks[errand] += 1
                del beams[max(len(beams) - 2 * self._setbacks[errand], 1) :]
        return beams[-1][0]

    def _grown(self, beam: list[Draft], errand: Errand) -> list[Draft]:
        """The cheapest children, with few from any one parent. Later tries bend more lanes."""
        families: list[list[Draft]] = [[] for _ in beam]
        for count in range(_TRIES):
            parent = count % len(beam)
            if child := self._tried(beam[parent], errand, _BEND_CHANCE * count / _TRIES):
                families[parent].append(child)
                if sum(map(len, families)) == _CHILDREN:
                    break
        costed = (
            sorted(((self._cost(it), it) for it in family), key=itemgetter(0))
            for family in families
        )
        ranked = [
            (it[0] + _SIBLING_COST * n, it[1]) for each in costed for n, it in enumerate(each)
        ]
        return [draft for _, draft in sorted(ranked, key=itemgetter(0))[:_BEAM]]

    def _errands(self) -> Iterator[Errand]:
        for number in range(len(self._shots)):
            yield Errand(number)
            for output in dict.fromkeys(self._outputs):
                if max(self._users[output], default=output) == number:
                    yield Errand(output, True)

    def _is_wanted(self, shot: int, after: int) -> bool:
        return shot in self._outputs or max(self._users[shot], default=0) > after

    def _demands(self, shot: int) -> Demands:
        first, *rest = self._shots[shot].targets
        return Demands(
            self._is_wanted(first, shot),
            any(self._is_wanted(it, shot) for it in rest),
            # A reflector can put right an angle that does not suit, so we do not insist.
            not self._setbacks[Errand(shot)]
            and any(user in self._users[it] for user in self._users[shot][:1] for it in rest),
        )

    def _cost(self, draft: Draft) -> float:
        """Its lanes' length and its size, and about what the shots to come will add."""
        lanes, now = draft.floor.lanes, len(draft.tips)
        reaching = cache(lambda lane: draft.floor.reaching(lane, _REACH))
        lefts = [_across(lane, lane.last) for lane in lanes]
        cost: float = sum(lane.last - lane.start for lane in lanes) + _BEND_COST * (
            len(lanes) - now
        )
        cost += sum(lane.end - lane.last for lane in lanes if lane.is_bent)
        lowest = min(lane.cell(lane.last)[1] for lane in lanes)
        cost += _SIZE_COST * (max(lefts) - min(lefts) - lowest)
        for shot, (_, targets) in enumerate(self._shots[now:], now):
            waiting = [lanes[draft.tips[it]] for it in targets if it < now]
            if len(waiting) == 2:
                cost += self._least_length(
                    self._demands(shot), *(reaching(draft.tips[it]) for it in targets)
                )
            elif waiting:
                lane = reaching(draft.tips[min(targets)])
                cost += _REACH - (lane.end - lane.last) + _BEND_COST * (lane.course > 3)
        outputs = (lanes[draft.tips[it]] for it in self._outputs if it < now)
        return cost + _BEND_COST * sum(lane.course not in _DOWN for lane in outputs)

    def _tried(self, parent: Draft, errand: Errand, bend_chance: float) -> Draft | None:
        self._tries += 1
        shot, floor, tips = errand.shot, parent.floor.copy(), list(parent.tips)
        targets = (shot,) if errand.is_output else self._shots[shot].targets
        for target in targets:
            floor.lift_eater(tips[target])
        for target in targets:
            tips[target] = self._bent(floor, tips[target], bend_chance, errand.is_output)
        draft = Draft(floor, parent.firsts, tuple(tips))
        if errand.is_output:
            return self._delivered(draft, errand)
        return self._crossed(draft, shot) if targets else self._fed(draft, shot)

    def _bent(self, floor: Floor, number: int, chance: float, must_descend: bool) -> int:
        """The lane, or now and then the one that reflectors make of it."""
        random = self._random
        for _ in range(3):
            lane = floor.lanes[number]
            if random.random() > chance and (lane.course in _DOWN or not must_descend):
                break
            place = lane.last + 6 + round(random.expovariate(1 / 16))
            if floor.put_reflector(number, place, random.random() < 0.5):
                number = len(floor.lanes) - 1
        return number

    def _fed(self, draft: Draft, shot: int) -> Draft | None:
        """With a gun on the top edge, to the right of those before."""
        random, number = self._random, len(draft.floor.lanes)
        before = (draft.firsts[it] for it in range(shot) if not self._shots[it].targets)
        i = max((draft.floor.lanes[it].i for it in before), default=-self._prints.height // 2)
        for gap in range(random.randrange(14, 34), _REACH, 6):
            lane = Lane(_INPUT_COURSE, i + gap, self._prints.height, random.choice(INPUT_TIMES))
            lane = lane._replace(gun_mirrored=random.random() < 0.5).firing(self._shots[shot].truth)
            floor = draft.floor.copy()
            if floor.put_input(floor.add(lane)) and floor.put_eater(number, _STUB + 10):
                return Draft(floor, (*draft.firsts, number), (*draft.tips, number))
        return None

    def _delivered(self, draft: Draft, errand: Errand) -> Draft | None:
        """With its lane clear to the bottom edge, and in order there unless that proves hard."""
        lanes, number = draft.floor.lanes, draft.tips[errand.shot]
        lane = lanes[number]
        gaps = [_across(lane, lane.j) - _across(it, it.j) for it in lanes if not it.cell(it.end)[1]]
        if self._setbacks[errand]:
            gaps = list(map(abs, gaps))
        fits = lane.course in _DOWN and all(gap > 12 for gap in gaps)
        return draft if fits and draft.floor.fly(number, lane.start, lane.j) else None

    def _crossed(self, draft: Draft, shot: int) -> Draft | None:
        random, number, targets = self._random, len(draft.floor.lanes), self._shots[shot].targets
        lanes = [draft.floor.reaching(draft.tips[target], _REACH) for target in targets]
        aims = self._aims(self._demands(shot), *lanes)
        for _ in range(4 * bool(aims)):
            aim = aims[int(len(aims) * random.random() ** 3)]
            time = random.choice([it for it in range(PERIOD) if aim.times >> it & 1])
            start, end = sorted((0, aim.other))
            lane = Lane(aim.course, *lanes[-1].cell(aim.place), time, start, end)
            order = targets[::-1] if aim.other > 0 else targets
            crossed = [draft.tips[target] for target in order]
            # Unless the first target is spared, what is left over is the same in either order.
            roles = order if self._is_wanted(targets[0], shot) else targets
            tips, floor = (
                {shot: number} | dict(zip(roles, crossed, strict=True)),
                draft.floor.copy(),
            )
            if floor.put_shot(lane, crossed) and all(
                floor.put_eater(tip, floor.lanes[tip].end + 2 + _STUB * self._is_wanted(it, shot))
                for it, tip in tips.items()
            ):
                tips = dict(enumerate(draft.tips)) | tips
                return Draft(floor, (*draft.firsts, number), tuple(tips.values()))
        return None

"""The lanes on which a gun could cross one or two others, were nothing in the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilelab.logic.kit import PERIOD
from tilelab.logic.lanes import CANCELLING, MEETING_RADIUS, PACE, TAPPING, Lane

_ROOM = 10  # cells after a meeting, for an eater
_APART = 2 * MEETING_RADIUS + 1
# For a tap or not, a turn, and the time of a target's ships: the times that would do, as bits.
_TIMES = {
    (is_tap, turn): [sum(1 << (time + lag) % PERIOD for lag in lags) for time in range(PERIOD)]
    for is_tap, table in ((False, CANCELLING), (True, TAPPING))
    for turn, lags in table.items()
}


class Demands(NamedTuple):
    """What later shots ask of this one."""

    spares_first: bool
    leaves_second: bool  # what is left of it is wanted
    is_half_xor: bool  # and a later shot crosses both that and this


class Aim(NamedTuple):
    """A lane through a `place` on the last target, which meets the first `other` cells on.

    `length` is how many cells of lane it adds. It will do at any of `times`, which are bits.
    """

    length: int
    course: int
    place: int
    other: int
    times: int


def aims_on(course: int, targets: Sequence[Lane], demands: Demands) -> Iterator[Aim]:
    """From the nearest, up to the targets' ends. One that is not spared is cancelled."""
    first, second, is_pair = targets[0], targets[-1], len(targets) > 1
    turns = [(course - lane.course) % 6 for lane in targets]
    if not all(turn % 3 for turn in turns) or (demands.spares_first and not TAPPING[turns[0]]):
        return
    on_first = _TIMES[demands.spares_first, turns[0]]
    on_second = _TIMES[False, turns[1]] if is_pair else on_first
    # No lane can cross two that part at 120 degrees.
    may_end_on = [not demands.is_half_xor or turn in (1, 5) for turn in turns]
    may_end_on[0] &= not (demands.spares_first and demands.leaves_second)
    least = (first.stretches[-1].start if demands.spares_first else first.last) + _APART - 2
    nearest = second.last + _APART - 2
    # As the aim slides along the second target, everything changes in proportion.
    (here, there), (next_here, next_there) = (
        first.crossing(Lane(course, *second.cell(nearest + slide), 0)) for slide in (0, 1)
    )
    for slide in range(second.end - nearest - _ROOM):
        on, other = here + slide * (next_here - here), there + slide * (next_there - there)
        if is_pair and (
            not least <= on < first.end - _ROOM or abs(other) < _APART or not may_end_on[other < 0]
        ):
            continue
        times = on_first[(first.time + PACE * (on - other)) % PERIOD]
        if times := times & on_second[(second.time + PACE * (nearest + slide)) % PERIOD]:
            length = slide + abs(other) + (on - least) * is_pair
            yield Aim(length, course, nearest + slide, other, times)

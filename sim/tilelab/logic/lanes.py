"""A lane is one stream, in one straight line. These are the ways in which two may cross.

Ships are 78 generations apart, so what happens at a crossing happens to one pair of ships at a
time. It depends only on the *turn* from one course to the other, and on the *lag* between them.
"""

from typing import NamedTuple

from tilelab.logic.circuit import Truth
from tilelab.logic.kit import PERIOD
from tilelife.tilings.geometry import Cell

STEPS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
PACE = 4  # generations to a cell
PROBE = -(-PERIOD // PACE)  # cells of a lane that hold a ship in every generation
MEETING_RADIUS = 4
_NEAR = range(-MEETING_RADIUS, MEETING_RADIUS + 1)
# The cells of all that a meeting touches. A few triangles at the rim belong to cells beyond it.
MEETING_ROOM = {(i, j) for i in _NEAR for j in _NEAR if i + j in _NEAR} | {
    (-5, 2), (-4, -1), (-3, -2), (-2, -3), (-1, -4), (1, -5),
}  # fmt: skip
# An input's ships leave at one of these times, so none is near its switch as a period begins.
INPUT_TIMES = range(12, 24)
_MEETING_TIME = 40  # generations within which a pair of ships has done


def _either_way(by_turn: dict[int, set[int]]) -> dict[int, frozenset[int]]:
    """Seen from the other lane, the turn and the lag are negated."""
    return {
        turn * sign % 6: frozenset(lag * sign % PERIOD for lag in lags)
        for turn, lags in by_turn.items()
        for sign in (1, -1)
    }


# The lags at which the ships never have a neighbour in common,
PASSING = _either_way({1: set(range(17, 66)), 2: set(range(32, 59))})
# at which both vanish,
CANCELLING = _either_way({
    1: {-6, -4, -3, 2, 7, 8, 10},
    2: {-13, -12, -10, -9, -8, -7, -6, *range(-4, 3), 4, 6, 8, 10, 12, 13, 14, 15, 16, 18, 20},
})  # fmt: skip
# and at which the second vanishes, and the first flies on as if nothing had happened.
TAPPING = {1: frozenset({12}), 2: frozenset[int](), 4: frozenset[int](), 5: frozenset({8})}


class Stretch(NamedTuple):
    """From `start` on, a lane carries `truth`. At that place it does from generation `ready`."""

    start: int
    truth: Truth
    ready: int


class Lane(NamedTuple):
    """Ships are at cell (i, j) in generation `time`. Places are in cells on from there.

    The gun's muzzle is at `start`, and the eater's mouth at `end`. A lane that `is_bent` has a
    reflector in place of its eater, and is the `source` of a lane that has no gun.
    """

    course: int
    i: int
    j: int
    time: int
    start: int = 0
    end: int = 0
    gun_mirrored: bool = False
    eater_mirrored: bool = False
    stretches: tuple[Stretch, ...] = ()
    meetings: tuple[int, ...] = ()
    is_bent: bool = False
    source: int | None = None

    @property
    def last(self) -> int:
        """The place of its last meeting, or else its start."""
        return max(self.meetings, default=self.start)

    def cell(self, place: int) -> Cell:
        di, dj = STEPS[self.course]
        return self.i + place * di, self.j + place * dj

    def time_at(self, place: int) -> int:
        return (self.time + PACE * place) % PERIOD

    def ready_at(self, place: int) -> int:
        """For a place on the last stretch."""
        start, _, ready = self.stretches[-1]
        return ready + PACE * (place - start)

    def crossing(self, other: "Lane") -> tuple[int, int]:
        """Its place on each lane. They must not be parallel."""
        (ai, aj), (bi, bj) = STEPS[self.course], STEPS[other.course]
        di, dj, sign = other.i - self.i, other.j - self.j, ai * bj - aj * bi
        return (di * bj - dj * bi) * sign, (di * aj - dj * ai) * sign

    def turn_to(self, other: "Lane") -> int:
        return (other.course - self.course) % 6

    def lag_of(self, other: "Lane") -> int:
        here, there = self.crossing(other)
        return (other.time_at(there) - self.time_at(here)) % PERIOD

    def passes(self, other: "Lane") -> bool:
        turn = self.turn_to(other)
        return turn in PASSING and self.lag_of(other) in PASSING[turn]

    def firing(self, truth: Truth) -> "Lane":
        return self._replace(stretches=(Stretch(self.start, truth, PERIOD),))


def met(target: Lane, shot: Lane) -> tuple[Lane, Lane]:
    """The two, with what they carry after a crossing that taps or cancels."""
    here, there = target.crossing(shot)
    ready = max(target.ready_at(here), shot.ready_at(there)) + _MEETING_TIME
    one, other = target.stretches[-1].truth, shot.stretches[-1].truth
    is_tap = target.lag_of(shot) in TAPPING[target.turn_to(shot)]
    left = () if is_tap else (Stretch(here, one & ~other, ready),)
    return (
        target._replace(stretches=target.stretches + left, meetings=(*target.meetings, here)),
        shot._replace(
            stretches=(*shot.stretches, Stretch(there, other & ~one, ready)),
            meetings=(*shot.meetings, there),
        ),
    )


class Harness(NamedTuple):
    """Lanes, and the number of each input's and each output's.

    An input's lane has a *switch*, which is an eater at its muzzle. An output's ends in a *probe*,
    which nothing crosses.
    """

    lanes: tuple[Lane, ...]
    inputs: list[int]
    outputs: list[int]

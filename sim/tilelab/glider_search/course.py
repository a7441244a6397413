"""All that a flight along some tracks asks of a rule, as equations between unknown tiles.

At each step of a track the glider lies in a *window*, the tiles about that step. Its shape there is
unknown, but is taken to be the same wherever the surroundings are congruent. An aperiodic tiling
has only so many surroundings of one size, so a track of any length gives only so many equations.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from tilelab.glider_search.tracks import Track, centre
from tilelife.rules.rings import Ring
from tilelife.spaces.endless.flat import EndlessPlane
from tilelife.tilings.geometry import Cell

EMPTY = 0
"""In place of an unknown, for a tile outside the window."""

# Places are rounded after this, which puts no tile's centre at a half.
_SCALE = 7.31

Place = tuple[int, int]
Surroundings = tuple[tuple[Place, str, bool], ...]
Window = dict[Cell, int]


class Equation(NamedTuple):
    """A tile that is `before`, with `around` on a ring of this word, becomes `after`."""

    word: str
    around: tuple[int, ...]
    before: int
    after: int


class TrackWindows:
    """A window has the tiles that touch `length` steps. Surroundings take in `memory` more
    steps ahead, and as many behind."""

    def __init__(self, plane: EndlessPlane, length: int, memory: int) -> None:
        self._plane, self._length, self._memory = plane, length, memory
        space = plane.space()
        self._ring = lru_cache(1024)(lambda tile: space.ring_about(tile, "corner"))
        self._numbers = count(1)
        self._unknowns: dict[Surroundings, dict[Place, int]] = {}
        self.equations: dict[Equation, None] = {}

    @property
    def surroundings(self) -> int:
        return len(self._unknowns)

    @property
    def shapes(self) -> list[list[int]]:
        """The unknowns of each window that the glider is ever in."""
        return [list(it.values()) for it in self._unknowns.values()]

    def follow(self, track: Track) -> Window:
        """Adds a track's equations, and gives its first window."""
        windows = list(self._flight(track))
        for now, then in pairwise(windows):
            self.equations.update(dict.fromkeys(self._between(now, then)))
        return windows[0]

    def _between(self, now: Window, then: Window) -> Iterator[Equation]:
        for tile in dict.fromkeys([*self._touching(list(now)), *then]):
            kind, ring = self._ring(tile)
            around = tuple([now.get(other, EMPTY) for other in ring])
            yield Equation(kind.ring.word, around, now.get(tile, EMPTY), then.get(tile, EMPTY))

    def _touching(self, tiles: Sequence[Cell]) -> list[Cell]:
        return list(dict.fromkeys([it for tile in tiles for it in (tile, *self._ring(tile)[1])]))

    def _flight(self, track: Track) -> Iterator[Window]:
        """The window in each generation."""
        steps: deque[Cell] = deque(maxlen=max(2, self._length) + 2 * self._memory)
        for tile in track:
            steps.append(tile)
            if len(steps) == steps.maxlen:
                surroundings, places = self._view(list(steps))
                unknowns = self._learnt(surroundings)
                yield {it: unknowns[place] for it, place in places.items()}

    def _view(self, steps: list[Cell]) -> tuple[Surroundings, dict[Cell, Place]]:
        """What is seen from a step, and where in that each tile of the window is."""
        plane, here = self._plane, self._memory
        origin = centre(plane, steps[here])
        ahead = centre(plane, steps[here + 1]) - origin
        near = self._touching(steps[: self._length + 2 * here])
        inside = self._touching(steps[here : here + self._length])
        seen = {it: (centre(plane, it) - origin) / ahead * abs(ahead) * _SCALE for it in near}

        def view(side: int) -> tuple[Surroundings, dict[Cell, Place]]:
            places = {it: (round(at.real), round(side * at.imag)) for it, at in seen.items()}
            marks = ((places[it], _shape(self._ring(it)[0].ring), it in inside) for it in near)
            return tuple(sorted(marks)), {it: places[it] for it in inside}

        # A rule is its own mirror image, so mirrored surroundings are alike to it.
        return min(view(1), view(-1), key=lambda it: it[0])

    def _learnt(self, surroundings: Surroundings) -> dict[Place, int]:
        if surroundings not in self._unknowns:
            self._unknowns[surroundings] = {
                place: next(self._numbers) for place, _, is_inside in surroundings if is_inside
            }
        return self._unknowns[surroundings]


@cache
def _shape(ring: Ring) -> str:
    return ring.shape

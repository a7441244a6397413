"""Running a board until it has settled, and counting what is there.

When the population has a beat, the tiles are traced for a window of generations, and their trail
is cut into pieces. The board has settled if each piece is known to repeat or to be a source, and
none can ever meet another. If not, it runs on, and the next window may be longer.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, inf, lcm
from typing import NamedTuple

from tilelife.analysis.census.convoys import owners_of
from tilelife.analysis.census.meetings import Lookout
from tilelife.analysis.census.runs import SHORTEST_WINDOW, Beat, BoardRun, CensusRun, cells_in
from tilelife.analysis.census.seams import foretold, lap_of
from tilelife.analysis.census.sightings import (
    AT_REST,
    PlaneSpotter,
    Seen,
    Sighting,
    Sightings,
    Spotter,
)
from tilelife.analysis.census.travellers import travellers
from tilelife.analysis.cycles import Cycle
from tilelife.analysis.objects import ObjectType
from tilelife.analysis.sandbox import PlaneSandbox, Sandbox, States, sandbox_for
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.errors import LimitError
from tilelife.spaces.space import Cells, TileName

GENERATIONS = 30_000
# With no limit given, a meeting that is foreseen is waited for up to this generation.
FURTHEST = 1_000_000
MOST_TILES = 200_000
WINDOWS = (SHORTEST_WINDOW, 16, 64, 256, 1024)

_MOST_TRACED = 4_000_000  # tiles, over all the generations of a window
_LARGEST_UNSETTLED = 20_000
_LAST_WINDOW = 64
_TRIES_A_WINDOW = 12
_LONG_WAIT = 256
_USUAL_PERIODS = 240


class Ash(NamedTuple):
    """What there was at `generation`. `left_over` counts the live tiles that are in no object."""

    objects: list[ObjectType]
    generation: int
    settled: bool
    left_over: int = 0
    rim_reached: bool = False
    places: Sequence[Seen] = ()


def census_sandbox(board: Board) -> Sandbox[TileName]:
    """Under a History rule, the objects are those of the rule that it records."""
    return sandbox_for(_unmarked(board, {}) if board.rule.unmarked is not board.rule else board)


class Surveyor:
    """Takes the census of boards like one. Its generators yield often enough to stop or report."""

    def __init__(self, like: Board, generations: int | None = None) -> None:
        self.sandbox = census_sandbox(like)
        self.plane = self.sandbox if isinstance(self.sandbox, PlaneSandbox) else None
        self._spotter = PlaneSpotter(self.plane) if self.plane else Spotter(self.sandbox)
        self.generations = GENERATIONS if generations is None else generations
        self._furthest = FURTHEST if generations is None else generations

    def survey(self, board: Board) -> Work[Ash]:
        """It may step the board. If it does not settle, whatever stands clear is still counted."""
        if board.population > MOST_TILES:
            raise LimitError(
                f"A census takes up to {MOST_TILES:,} live tiles, "
                f"and this board has {board.population:,}."
            )
        run = self.run_on(board)
        ash = yield from self.ash_of(run, MOST_TILES)
        if not ash.settled and not ash.places and not ash.left_over:
            ash = ash._replace(left_over=run.population)
        return ash._replace(rim_reached=run.board.rim_reached)

    def run_on(self, board: Board) -> BoardRun:
        if board.rule.unmarked is board.rule:
            return BoardRun(board, self.sandbox, {})
        from tilelife.rules.history import WALL

        cells = board.cells()
        if walls := {tile: 1 for tile in cells if cells[tile] == WALL}:
            return BoardRun(board, self.sandbox, walls)
        return BoardRun(_unmarked(board, cells), self.sandbox, {})

    def ash_of(self, run: CensusRun, crowd: int) -> Work[Ash]:
        first = deaf_until = run.generation
        end, furthest = first + self.generations, first + self._furthest
        rung, tries, tried_at = 0, 0, -1
        on_board = run if isinstance(run, BoardRun) else None
        while beat := (yield from run.watch(deaf_until, end - _LAST_WINDOW, crowd)):
            # A longer window helps only if the beat has gone on since the last one.
            rung = max(rung if beat.since <= tried_at else 0, tries // _TRIES_A_WINDOW)
            tried_at, tries = run.generation, tries + 1
            window, is_longest = self._window(run, beat, rung, end - run.generation)
            yield from run.trace(window)
            found = yield from self._spotter.sightings(run, window, not on_board)
            deaf_until = run.generation + window
            rung = bisect_right(WINDOWS, window)
            if found.unknown and on_board:
                ash = yield from _despite(on_board, found, beat, window, is_longest)
                if ash:
                    return ash
            if found.unknown:
                deaf_until += (run.generation - first) // 4 * is_longest
                continue
            wait = yield from self._wait(run, found.known, furthest, crowd)
            lap = run.generation - tried_at - window
            if wait == inf:
                return _ash(found, run.generation, True)
            # All is known, so only periods that are long together can want a longer window.
            periods = {body.period for it, _, _ in found.known for body in it.bodies}
            if wait or window >= max((lcm(*it) for it in product(periods, periods)), default=0) * 3:
                rung -= 1
            if lap + wait > _LONG_WAIT:
                end = min(end + lap + ceil(wait), furthest)
            wait = max(wait, (tried_at + window - beat.since) // 4)
            deaf_until = run.generation + ceil(min(wait, furthest)) + window
        is_too_large = on_board.population > _LARGEST_UNSETTLED if on_board else run.is_crowded
        if is_too_large:
            return Ash([], run.generation, False)
        window = max(WINDOWS[0], min(_LAST_WINDOW, end - run.generation))
        yield from run.trace(window)
        found = yield from self._spotter.sightings(run, window, not on_board)
        wait = 0 if found.unknown else (yield from self._wait(run, found.known, 0, crowd))
        return _ash(found, run.generation, wait == inf)

    def _window(self, run: CensusRun, beat: Beat, rung: int, left: int) -> tuple[int, bool]:
        """And whether none longer can be had."""
        longest = min(WINDOWS[-1], left)
        if isinstance(run, BoardRun):
            longest = min(longest, max(WINDOWS[1], _MOST_TRACED // (run.population + 1)))
        # A source must be seen to leave its products behind. A board's lag is only a bound.
        least = WINDOWS[2] if beat.rises else 0 if isinstance(run, BoardRun) else beat.lag
        for window in WINDOWS[min(rung, len(WINDOWS) - 1) :]:
            if window >= longest:
                break
            if window >= least:
                return window, False
        return longest, True

    def _wait(self, run: CensusRun, known: list[Seen], furthest: int, crowd: int) -> Work[float]:
        """For how long nothing can meet. A glued board may be run on, to see."""
        if not isinstance(spotter := self._spotter, PlaneSpotter):
            return inf
        lookout, plane = spotter.lookout, spotter.sandbox
        seen_for = min([it.steady for it, _, _ in known], default=1)
        if isinstance(run, BoardRun):
            if run.walls:
                known = [*known, *_as_seen(plane.space.own(run.walls), lookout)]
            if run.board.size:
                return (yield from self._lap(run, plane, known, seen_for, furthest, crowd))
        if _are_parting(known, seen_for):
            return inf

        def clear_for(owners: Iterable[int]) -> float:
            owned = zip(owners, known, strict=True)
            bodies = [(body, i, j, n) for n, (it, i, j) in owned for body in it.bodies]
            return lookout.clear_for(bodies, seen_for)

        if (wait := clear_for(range(len(known)))) > _LAST_WINDOW:
            return wait
        owners = owners_of(spotter.quick, known)
        return clear_for(owners) if len(set(owners)) < len(owners) else wait

    def _lap(
        self,
        run: BoardRun,
        plane: PlaneSandbox,
        known: list[Seen],
        seen_for: int,
        furthest: int,
        crowd: int,
    ) -> Work[float]:
        surface = run.board.space.need_lattice()
        cycles = [it.cycle.moved(plane, (i, j)) for it, i, j in known if it.cycle]
        if (lap := lap_of(surface, plane, cycles, seen_for)) is None:
            return _LAST_WINDOW
        if run.generation + lap > furthest and lap:
            return 0
        start = run.generation
        yield from run.leap(lap, crowd)
        if (
            run.generation < start + lap
            or foretold(surface, plane, cycles, lap) != run.cells() | run.walls
        ):
            return 0
        # The objects are given as they were before the lap, and the board is done with.
        run.board.generation = start
        return inf


def _despite(
    run: BoardRun, found: Sightings, beat: Beat, window: int, is_longest: bool
) -> Work[Ash | None]:
    """What is unknown may be travellers, or the whole board may repeat all the same."""
    board, generation = run.board, run.generation
    if board.space.endless and (leaving := travellers(board.space, found, window, run.home)):
        ash = _ash(found._replace(unknown=[]), generation, True)
        return ash._replace(objects=ash.objects + leaving)
    period = lcm(beat.lag, _USUAL_PERIODS)
    if beat.rises or not (is_longest or window >= period) or period > GENERATIONS:
        return None
    later = board.copy()
    for _ in range(0, period, 16):
        later.step(16)
        yield
    return _ash(found, generation, True) if later.snapshot() == board.snapshot() else None


def _unmarked(board: Board, cells: Cells) -> Board:
    plain = board.copy()
    plain.clear()
    plain.set_rule(board.rule.unmarked)
    plain.set_cells([tile for tile in cells if cells[tile] & 1])
    plain.generation = board.generation
    return plain


def _as_seen(walls: States, lookout: Lookout) -> list[Seen]:
    seen = []
    for i, j, slot in walls:
        wall = Sighting({})
        wall.cycle = Cycle(({(0, 0, slot): 1},), (0, 0))
        wall.bodies = [lookout.body(wall.cycle)]
        seen.append((wall, i, j))
    return seen


def _are_parting(known: list[Seen], seen_for: int) -> bool:
    """The quick test that most ash passes: each ship is leaving all else along an axis."""
    sorts = {it for it, _, _ in known if it.bodies}
    if not seen_for or any(not it.cycle or seen_for % len(it.cycle.phases) for it in sorts):
        return False
    if not (ships := [seen for seen in known if seen[0].pace != AT_REST]):
        return True
    gap = 2 * max([it.size for it in sorts])
    _, across, up = zip(*[it for it in known if it[0].pace == AT_REST] or ships, strict=True)
    west, east, south, north = min(across), max(across), min(up), max(up)
    for ship, x, y in ships:
        u, v = pace = ship.pace
        has_left = (x - east > gap and u >= 0) or (west - x > gap and u <= 0)
        has_left = has_left or (y - north > gap and v >= 0) or (south - y > gap and v <= 0)
        for it, i, j in ships if has_left else known:
            a, b = it.pace
            if not (
                (x - i > gap and u >= a)
                or (i - x > gap and u <= a)
                or (y - j > gap and v >= b)
                or (j - y > gap and v <= b)
                or it.pace == pace
            ):
                return False
    return True


def _ash(found: Sightings, generation: int, settled: bool) -> Ash:
    objects = [each for it, _, _ in found.known for each in it.objects]
    if made := [it.makes for it, _, _ in found.known if it.source]:
        keys = frozenset[str]().union(*made)
        objects = [each for each in objects if each.key not in keys]
    left_over = sum([len(cells_in(it.marks, 1)) for it, _, _ in found.unknown])
    return Ash(objects, generation, settled, left_over, places=found.known)

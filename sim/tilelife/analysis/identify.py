"""Finds what a pattern becomes: nothing, a still life, an oscillator, a ship or a grower."""

from collections import deque
from dataclasses import replace
from functools import cached_property

from tilelife.analysis.identity import Identity
from tilelife.analysis.rhythm import Rhythm, cross_rhythm
from tilelife.analysis.speed import part_of_c, speed_of, with_unit
from tilelife.analysis.work import Work, within
from tilelife.board import Board, Snapshot, copy_of
from tilelife.editing import translated
from tilelife.spaces.patches.rim import RIM_NOTE
from tilelife.spaces.space import Cells
from tilelife.tilings.geometry import Cell
from tilelife.user_input import whole

DEFAULT_LIMIT = 10_000

_REMEMBERED = 100_000


def identify(board: Board, limit: int = DEFAULT_LIMIT) -> Identity:
    """Runs a copy of the board until it repeats, or for `limit` generations."""
    identifier = Identifier(board, limit)
    while not (identity := identifier.advance(1.0)):
        pass
    return identity


class Identifier:
    """`identify` in slices, for a page that must stay responsive.

    A board may be too large, and its orbit too long, to keep every phase as `find_cycle` does. So
    this uses Brent's method, which holds one, and is sure of a cycle that closes within a third of
    the limit. Unless it is `in_full`, it gives no name, range of rules or ships.
    """

    def __init__(self, board: Board, limit: int = DEFAULT_LIMIT, in_full: bool = True) -> None:
        self.limit = whole(limit, "`limit`")
        self.searched = 0
        """Generations looked at so far, out of `limit`."""
        self._first = copy_of(board, "identify")
        self._in_full = in_full
        self._identity: Identity | None = None
        self._steps = self._search()

    def advance(self, seconds: float) -> Identity | None:
        """Works for about this long, and for at least one generation. None means not yet."""
        self._identity = self._identity or within(seconds, self._steps)
        return self._identity

    def _search(self) -> Work[Identity]:
        runner = self._first.copy()
        found = yield from self._follow(runner)
        if not runner.rim_reached:
            return found
        return replace(found, description=f"{found.description} {RIM_NOTE}", rim_reached=True)

    def _follow(self, runner: Board) -> Work[Identity]:
        marker = runner.copy()
        mark, patience = _Moment(marker), 1
        populations = deque([mark.population], maxlen=_REMEMBERED)
        while self.searched < self.limit:
            runner.step()
            self.searched += 1
            yield
            period = runner.generation - marker.generation
            now = _Moment(runner)
            populations.append(now.population)
            if (shift := mark.shift_to(now)) is not None:
                start = yield from self._start_of_cycle(period)
                found = _identity(runner, period, shift, start, self._first.generation)
                if not self._in_full:
                    return found
                from tilelife.analysis.particulars import of_cycle

                return (yield from of_cycle(found, runner))
            if period == patience:
                marker.restore(runner.snapshot())
                mark, patience = _Moment(marker), 2 * patience
        text = f"No repeat found in {self.limit:,} generations."
        # Growth is judged last, since a stream of ships may yet run into something and stop.
        heard = yield from cross_rhythm(list(populations), however_long=True)
        if heard:
            start = runner.generation + 1 - len(populations) + heard.since
            if heard.gain and (grower := (yield from self._grower(heard, start))):
                return grower
            text += f" Since generation {start:,} the population has {_trend(heard, runner)}."
        return Identity("unknown", text)

    def _grower(self, heard: Rhythm, start: int) -> Work[Identity | None]:
        board, now = self._first.copy(), self._first.generation
        plane = board.space.lattice
        if not plane or any(plane.periods) or board.automaton.background:
            return None
        from tilelife.analysis.growers.kinds import LARGEST_PATTERN, classify
        from tilelife.analysis.particulars import of_grower
        from tilelife.analysis.sandbox import plane_under

        while board.generation < start:
            board.step(start - board.generation, seconds=0.02)
            yield
        if board.population > LARGEST_PATTERN:
            return None
        sandbox, cells = plane_under(board), plane.own(board.cells())
        for beat in heard.beats:
            if growth := (yield from classify(sandbox, cells, heard, beat)):
                break
        else:
            return None
        kind, period, gain, shift, _ = growth
        found = Identity(kind, "", period, start, shift, gain=gain)
        if self._in_full:
            found = yield from of_grower(found, sandbox, cells, growth, heard)
        back = found.source_period or period
        own_shift = shift[0] * back // period, shift[1] * back // period
        _, speed, motion = _motion(board, own_shift, back)
        text = _becomes(f"a {kind} of period {back:,}{motion}", start, now)
        each = "each period" if back == period else f"every {period:,} generations"
        gains = _between(heard.gains, period // heard.period)
        text += f" It gains {gains} tile{'s' * (gains != '1')} {each}."
        return replace(found, description=text, speed=speed)

    def _start_of_cycle(self, period: int) -> Work[int]:
        behind, ahead = self._first.copy(), self._first.copy()
        for _ in range(period):
            ahead.step()
            yield
        while _Moment(behind).shift_to(_Moment(ahead)) is None:
            behind.step()
            ahead.step()
            yield
        return behind.generation


class _Moment:
    """A board that is standing still, measured only as far as a comparison needs."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.population = board.population

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        return self.board.bounds() or (0, 0, 0, 0)

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.board.snapshot()

    @cached_property
    def cells(self) -> Cells:
        return self.board.field.cells()

    def shift_to(self, later: "_Moment") -> Cell | None:
        """The move, in cells of the cover, that takes this to the later state, if one does."""
        if self.population != later.population:
            return None
        # The same tiles against the other state of a flashing background are another pattern.
        phases = len(self.board.automaton.background)
        if self.population and phases and (later.board.generation - self.board.generation) % phases:
            return None
        lattice = self.board.space.lattice
        if lattice and not lattice.is_closed:
            if self.bounds[2:] != later.bounds[2:]:
                return None
            # Round a cylinder, a pattern must come back to the same column.
            di = 0 if lattice.periods[0] else later.bounds[0] - self.bounds[0]
            shift = di, later.bounds[1] - self.bounds[1]
            if shift != (0, 0):
                moved = translated(lattice.own(self.cells), shift)
                return shift if moved == lattice.own(later.cells) else None
        return (0, 0) if self.snapshot == later.snapshot else None


def _between(gains: tuple[int, ...], times: int = 1) -> str:
    return " to ".join(f"{gain * times:,}" for gain in sorted({min(gains), max(gains)}))


def _trend(heard: Rhythm, board: Board) -> str:
    """What escaping gliders leave to report, and growth of no kind that we know."""
    period, gain = heard.period, heard.gain
    every = f"every {period:,} generations" if period > 1 else "every generation"
    steady = f"repeated {every}" if period > 1 else f"stayed at {board.population:,}"
    return f"grown by {_between(heard.gains)} {every}" if gain else steady


def _identity(board: Board, period: int, shift: Cell, start: int, now: int) -> Identity:
    if period == 1 and not board.population:
        text = f"Dies out at generation {start:,}." if start > now else "The board is empty."
        return Identity("empty", text, period, start)
    shift, speed, motion = _motion(board, shift, period)
    if motion:
        kind, noun = "spaceship", f"a spaceship of period {period:,}{motion}"
    elif period == 1:
        kind, noun = "still life", "a still life"
    else:
        kind, noun = "oscillator", f"an oscillator of period {period:,}"
    text = _becomes(noun, start, now)
    if board.space.is_closed:
        text += f" The orbit closes at generation {start + period:,}."
    return Identity(kind, text, period, start, shift, speed)


def _becomes(noun: str, start: int, now: int) -> str:
    return f"Becomes {noun} at generation {start:,}." if start > now else f"A{noun[1:]}."


def _motion(board: Board, shift: Cell, period: int) -> tuple[Cell, float, str]:
    """A shift on the cover in the tiling's own cells, its speed, and a clause about both."""
    if shift == (0, 0) or not (lattice := board.space.lattice):
        return shift, 0.0, ""
    shift = lattice.frame.step(*shift)
    speed = speed_of(lattice.tiling, shift, period)
    pace = part_of_c(lattice.tiling.id, shift, period) or with_unit(speed)
    return shift, speed, f", with shift {shift} and speed {pace}"

"""The explorer's board and its past, in bounded memory. It only shows states that the board had."""

import weakref
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tilelife.board import Board
from tilelife.errors import TileLifeError
from tilelife.live import offered
from tilelife.live.stepper import generations_for
from tilelife.live.workbench.envelope import Envelope
from tilelife.live.workbench.news import UNDO, UNDRAWN, differences
from tilelife.live.workbench.run import Moment, Run
from tilelife.live.workbench.selection import Selection
from tilelife.live.workbench.setup import Setup
from tilelife.live.workbench.view_origin import ViewOrigin
from tilelife.user_input import generations_in

MAX_UNDOS = 500
MAX_UNDO_BYTES = 64 * 2**20


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a run began, and the `start` that Reset returns to.

    `before` gives the origin of the run that an edit cut short, for as long as Undo keeps that.
    One that is `edited` cannot be reached by running from the start, and if it is `drawn`, that is
    because tiles were changed on the way.
    """

    moment: Moment
    start: Moment
    before: Callable[[], "Origin | None"] = lambda: None
    edited: bool = False
    drawn: bool = False

    def lineage(self) -> Iterator["Origin"]:
        origin: Origin | None = self
        while origin:
            yield origin
            origin = origin.before()


class UndoEntry(NamedTuple):
    """Everything that Undo puts back."""

    now: Moment
    origin: Origin
    selection: Selection | None
    caption: tuple[str, ...]


class History:
    """`caption` is the name and comments of the pattern that was opened.

    `news` is what the reader has yet to be told: whatever an action did that it was not asked to.
    `revision` goes up whenever the board changes other than by running on, so an answer that is
    stamped with it is about this board or its past. `starts` counts the patterns run from.
    """

    board: Board

    def __init__(self, board: Board, origin: Origin, caption: tuple[str, ...] = ()) -> None:
        self.board, self.origin, self.run = board, origin, Run(origin.moment)
        self.selection: Selection | None = None
        self.caption = caption
        self.past: list[UndoEntry] = []
        self.future: list[UndoEntry] = []
        self.news: list[str] = []
        self.revision = self.starts = 0
        self.envelope: Envelope | None = None
        self._view_origin = ViewOrigin()
        self._in_stroke = False
        self._in_stretch = False

    @property
    def setup(self) -> Setup:
        return self.origin.moment.setup

    @property
    def view_origin(self) -> ViewOrigin:
        """Only the plane has one."""
        return self._view_origin if self.board.space.is_periodic_plane else ViewOrigin()

    @view_origin.setter
    def view_origin(self, view_origin: ViewOrigin) -> None:
        self._view_origin = view_origin

    @property
    def start(self) -> Moment:
        return self.origin.start

    @property
    def earliest(self) -> int:
        """The first generation that can be gone back to."""
        return min(origin.moment.generation for origin in self.origin.lineage())

    def advance(
        self, generations: int | None, seconds: float | None = None, power: int = 0
    ) -> None:
        count = generations_for(self.board.generation, generations, seconds, power)
        self._enter_stretch()
        self._put_down()
        self.run.step(self.board, count, seconds)

    def trace(self, seconds: float) -> Envelope:
        """Bring the envelope towards the present, from the start or the last change."""
        *_, first = lineage = list(self.origin.lineage())
        moment = next((it for it in lineage if it.edited), first).moment
        known = self.envelope
        if not (known and known.first is moment and known.generation <= self.board.generation):
            self.envelope = known = Envelope(moment)
        known.follow(self.board.generation, seconds)
        return known

    @offered
    def new_stretch(self) -> None:
        """Steps from now on are undone together, apart from those before."""
        self._in_stretch = False

    @offered
    def set_out(self, typed: str) -> str:
        """The digits of the generation that a reader means. With a sign it counts from here."""
        typed = typed.strip().replace("−", "-")
        sign = {"+": 1, "-": -1}.get(typed[:1])
        count = generations_in(typed[1:] if sign else typed)
        self.new_stretch()
        return str(self.board.generation + sign * count if sign else count)

    @offered
    def seek(self, generation: int | str, seconds: float | None = None) -> None:
        """Go towards a generation, forwards or back. With `seconds`, call until it is reached."""
        generation = int(generation)
        if generation < self.start.generation:
            raise TileLifeError(
                f"This pattern starts at generation {self.start.generation:,}, "
                "and Life cannot be run backwards."
            )
        if generation < self.earliest:
            raise TileLifeError(
                f"The board was changed on its way here, and the run before generation "
                f"{self.earliest:,} is no longer known. Reset goes back to the start."
            )
        if generation < self.board.generation:
            origin = next(it for it in self.origin.lineage() if it.moment.generation <= generation)
            self._enter_stretch()
            run = self.run if origin is self.origin else Run(origin.moment)
            if origin is not self.origin and self.origin.edited:
                changed = self.origin.moment.generation
                self.news.append(f"This is before your change at generation {changed:,}.")
            self._show(run.checkpoint(generation), origin)
        if generation > self.board.generation:
            self.advance(generation - self.board.generation, seconds)

    def arrive(self, generation: int, seconds: float) -> None:
        """Set out for a link's generation, which is part of opening it and no step to undo."""
        self._in_stretch = True
        self.seek(generation, seconds)

    @offered
    def back(self) -> None:
        """The generation before is reached by a step, if it can be, so that its changes show."""
        goal = self.board.generation - 1
        if goal > self.origin.moment.generation:
            self.seek(goal - 1)
        self.seek(goal)

    @offered
    def reset(self) -> None:
        """Back to the start, under the rule as it is now."""
        if self.board.generation != self.start.generation:
            entry = self._entry()
            self._show(self.start, Origin(self.start, self.start))
            self._remember(entry)
            if entry.origin.drawn:
                self.news += [UNDRAWN, UNDO]

    @offered
    def undo(self) -> None:
        self._travel(self.past, self.future)

    @offered
    def redo(self) -> None:
        self._travel(self.future, self.past)

    def select(self, selection: Selection | None) -> None:
        if selection != self.selection:
            self._remember(self._entry())
            self.selection = selection

    @contextmanager
    def editing(self, *, continues: bool = False) -> Iterator[Board]:
        """Change the tiles in one undoable go, or if that raises, not at all."""
        entry = self._entry()
        try:
            yield self.board
        except BaseException:
            self.board.restore(entry.now.snapshot)
            raise
        moment = Moment.of(self.board)
        is_start = moment.generation == self.start.generation
        self._follow(self.edited(moment, moment if is_start else self.start, drawn=True))
        if not (continues and self._in_stroke):
            self._remember(entry)
        self._in_stroke = True

    def edited(self, moment: Moment, start: Moment, *, drawn: bool = False) -> Origin:
        """The origin of a run that takes over from this one, at the present generation."""
        if moment.generation == start.generation:
            return Origin(start, start)
        has_run = moment.generation > self.origin.moment.generation
        before = weakref.ref(self.origin) if has_run else self.origin.before
        return Origin(moment, start, before, edited=True, drawn=drawn or self.origin.drawn)

    def begin(
        self,
        board: Board,
        origin: Origin,
        caption: tuple[str, ...] = (),
        asked: Collection[str] = (),
    ) -> None:
        """Swap the board for another, undoably. `asked` is the keys of the setup that were."""
        self._remember(self._entry())
        self.board, self.selection, self.caption = board, None, caption
        self._follow(origin, asked)

    def _entry(self) -> UndoEntry:
        moment = self.origin.moment
        now = moment if moment.generation == self.board.generation else Moment.of(self.board)
        return UndoEntry(now, self.origin, self.selection, self.caption)

    def _remember(self, entry: UndoEntry) -> None:
        """Past its limits it forgets the oldest entries, but never the latest."""
        self.past.append(entry)
        self.future.clear()
        self._in_stretch = self._in_stroke = False
        counted: set[Moment] = set()
        weight = 0
        for kept, earlier in enumerate(reversed(self.past)):
            moments = {earlier.now, earlier.origin.moment, earlier.origin.start} - counted
            counted |= moments
            weight += sum(moment.weight for moment in moments)
            weight += earlier.selection.weight if earlier.selection else 0
            if kept == MAX_UNDOS or (kept and weight > MAX_UNDO_BYTES):
                del self.past[:-kept]
                break

    def _enter_stretch(self) -> None:
        if not self._in_stretch:
            self._remember(self._entry())
            self._in_stretch = True

    def _travel(self, source: list[UndoEntry], other: list[UndoEntry]) -> None:
        if source:
            here, there = self._entry(), source[-1]
            self._show(there.now, there.origin)
            other.append(here)
            source.pop()
            self.selection, self.caption, self._in_stretch = there.selection, there.caption, False
            self._in_stroke = False

    def _show(self, moment: Moment, origin: Origin) -> None:
        if moment.setup == self.setup:
            self.board.restore(moment.snapshot)
        else:
            self.board = moment.board()
        self._follow(origin)

    def _follow(self, origin: Origin, asked: Collection[str] = ()) -> None:
        """Every change of setup passes here, so that none goes untold."""
        self._put_down()
        self.revision += 1
        self.starts += origin.start.snapshot is not self.start.snapshot
        if origin is not self.origin:
            self.news += differences(self.setup, origin.moment.setup, asked)
            self.origin, self.run = origin, Run(origin.moment)
            self.setup.resolver.prefer(self.setup.tiling, self.setup.rule)

    def _put_down(self) -> None:
        self.selection = self.selection and self.selection.put_down()

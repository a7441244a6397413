"""`auto` on the plane: the pattern goes back and forth between blocks and the tree.

Nothing tells in advance which is faster. So now and then the other engine takes over on trial, and
stays if it covers more generations in a second. Trials are rationed to a small share of the time.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import NamedTuple

from tilelife.engine.interface import Contents, Progress, Window
from tilelife.engine.interrupts import is_interrupted
from tilelife.engine.lattice.blocks import BlockContents, BlockEngine
from tilelife.engine.lattice.quadtree import Quadtree
from tilelife.engine.relays.relay import Relay
from tilelife.errors import LimitError

TRIAL_SHARE = 1 / 25
_SLICE_SECONDS = 0.02
_LEARNING_SECONDS = 1.0
_CLEAR_WIN = 1.5
_SURE_WIN = 1 / 10
# To move one 16 by 16 plane of tiles to the other engine and back; and the least to step it once.
_MOVING_SECONDS, _STEPPING_SECONDS = 4e-5, 5e-9
# The tree gains nothing on a board that is wanted every few generations.
_SHORTEST_LEAP = 32
# A larger pattern would take many seconds to move.
_MOST_PLANES = 2**18
_FIRST_STRIDE = 16
_IDLE_BYTES = 16 * 2**20


class Stint:
    """How far the engine at work has gone, and in how long, since the last decision."""

    def __init__(self) -> None:
        self.generations, self.seconds = 0, 0.0

    @property
    def rate(self) -> float:
        return min(self.generations, 2**999) / max(self.seconds, 1e-6)


class Probation(NamedTuple):
    """The generations a second of the engine that has stood down, and how long the other has."""

    to_beat: float
    seconds: float


class Switching(Relay[BlockEngine]):
    slice_seconds = _SLICE_SECONDS

    def __init__(self, blocks: Callable[[], BlockEngine], tree: Callable[[], BlockEngine]) -> None:
        self._makers = blocks, tree
        self._at_work = self._stepped = blocks()
        self._home, self._in_tree = self._at_work.layout, False
        self._idle: BlockEngine | None = None
        self._trial: Probation | None = None
        self._move: Iterator[None] | None = None
        """Any edit calls it off, since it holds the tiles as they were."""
        self.restart_pace()

    @property
    def memory(self) -> int:
        return self._at_work.memory + (self._idle.memory if self._idle else 0)

    def restart_pace(self) -> None:
        for engine in filter(None, (self._at_work, self._idle)):
            engine.restart_pace()
        self._stint, self._trial, self._move = Stint(), None, None
        self._spent = self._wasted = self._due = 0.0

    def step(self, generations: int) -> int:
        # Blocks that sleep are woken by each change in the length of a leap.
        self._at_work.stride = max(self._at_work.stride, _FIRST_STRIDE)
        return super().step(generations)

    def step_until(self, generations: int, deadline: float) -> Progress:
        left, has_fled = generations, False
        while left and (started := perf_counter()) < deadline and not is_interrupted():
            if self._move:
                self._go_on_moving(self._move, deadline)
                continue
            until = deadline if deadline < inf else started + _SLICE_SECONDS
            done, is_stuck = self._at_work.step_until(left, until)
            left -= done
            self._stint.generations += done
            self._stint.seconds += (seconds := perf_counter() - started)
            self._spent += seconds
            if done:
                self._stepped, has_fled = self._at_work, False
            if is_stuck:
                # What is too large or too far for one engine may suit the other.
                if has_fled or not self._switch():
                    return Progress(generations - left, is_stuck=True)
                has_fled, self._idle = True, None
            elif self._trial:
                self._judge(self._trial)
            elif self._spent >= self._due:
                self._consider(generations, left)
        return Progress(generations - left, is_stuck=False)

    def _consider(self, asked: int, left: int) -> None:
        """Begin a trial, if the time that it might waste is little beside that of the whole run."""
        rate = self._stint.rate
        if not rate or (asked < _SHORTEST_LEAP and not self._in_tree):
            return
        whole = self._spent + min(left, 2**999) / rate
        allowed = TRIAL_SHARE * whole - self._wasted
        # The tree is slow until it has learnt a pattern's ways. Blocks show their speed at once.
        learning = min(allowed, max(_LEARNING_SECONDS, TRIAL_SHARE * self._spent))
        settling = max(learning if self._in_tree else 0, _SLICE_SECONDS / 2)
        if allowed < 2 * _SLICE_SECONDS or self._stint.seconds < settling:
            return
        planes = self._planes()
        # Blocks' speed can be guessed: at best, this share of the tree's time.
        share = planes * _STEPPING_SECONDS * rate if self._in_tree else 1
        if share < _SURE_WIN:
            allowed = whole / 3 - self._wasted
        if share > 1 or planes * _MOVING_SECONDS > allowed / 2:
            self._due, self._stint = 1.25 * self._spent, Stint()
            return
        trial = Probation(rate, _SLICE_SECONDS if self._in_tree else learning)
        self._move = self._moving(trial)
        self._due = 2 * (self._spent + trial.seconds)

    def _judge(self, trial: Probation) -> None:
        stint = self._stint
        if stint.rate > _CLEAR_WIN * trial.to_beat:
            self._stint, self._trial = Stint(), None
            self._spare_memory()
        elif stint.seconds >= trial.seconds:
            self._wasted += stint.seconds
            self._trial, self._move = None, self._moving(None)

    def _spare_memory(self) -> None:
        if self._idle and self._idle.memory > _IDLE_BYTES:
            self._idle = None

    def _planes(self) -> int:
        """About how many planes of leaves the pattern covers."""
        bounds = self.bounds() or Window(0, 0, 0, 0)
        area = (bounds.width // 16 + 1) * (bounds.height // 16 + 1) * self._home.planes
        return min(area, self.population // 4, 2**99)

    def _switch(self) -> bool:
        """Hand the pattern to the other engine at once, if it fits there."""
        was_in_tree = self._in_tree
        self._go_on_moving(self._moving(None), inf)
        return self._in_tree != was_in_tree

    def _go_on_moving(self, move: Iterator[None], deadline: float) -> None:
        started = perf_counter()
        self._move = move if any(perf_counter() >= deadline for _ in move) else None
        self._wasted += perf_counter() - started

    def _moving(self, trial: Probation | None) -> Iterator[None]:
        """In short pieces, between which the engine at work can be read but stands still."""
        self._stint = Stint()
        if self._planes() > _MOST_PLANES:
            return
        with suppress(LimitError):
            self._idle = other = self._idle or self._makers[not self._in_tree]()
            yield
            blocks = self._at_work.snapshot()
            if isinstance(blocks, Quadtree):
                blocks = blocks.in_leaves(other.layout, other.capacity)
            assert isinstance(blocks, BlockContents)
            recut = yield from blocks.recutting(other.layout, other.capacity)
            self._take_over(lambda other: other.restore(recut))
            self._trial = trial
        if not self._trial:
            self._spare_memory()

    def _take_over(self, fill: Callable[[BlockEngine], None]) -> None:
        other = self._idle or self._makers[not self._in_tree]()
        fill(other)
        self._at_work, self._idle, self._in_tree = other, self._at_work, not self._in_tree
        self._trial = self._move = None

    def _refill(self, fill: Callable[[BlockEngine], None], in_tree: bool) -> None:
        self._move = None
        if in_tree == self._in_tree:
            fill(self._at_work)
        else:
            self._take_over(fill)
            self._stepped = self._at_work
            self._spare_memory()

    def _outgrow(self) -> bool:
        """Only the tree goes further than blocks do."""
        return not self._in_tree and self._switch()

    def _edit(self, edit: Callable[[BlockEngine], None]) -> None:
        self._move = None
        super()._edit(edit)

    def snapshot(self) -> Contents:
        contents = self._at_work.snapshot()
        return replace(contents, home=self._home) if isinstance(contents, Quadtree) else contents

    def restore(self, snapshot: Contents) -> None:
        """The tiles go to the kind of engine that they came from, and so are never expanded."""
        self._refill(lambda engine: engine.restore(snapshot), isinstance(snapshot, Quadtree))

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        self._refill(lambda blocks: blocks.fill_soup(density, seed, size, states), in_tree=False)

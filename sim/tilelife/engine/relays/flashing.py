"""Runs a rule whose background is alive in odd generations, as the tiles that differ from it.

Even and odd generations then obey different rules, and each has an engine. A third, whose states
also say which is due, takes long steps without handing the tiles over at each generation.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from time import perf_counter

from tilelife.engine.automaton import Automaton
from tilelife.engine.interface import Contents, Engine, Progress
from tilelife.engine.interrupts import is_interrupted
from tilelife.engine.relays.relay import Relay
from tilelife.errors import LimitError
from tilelife.tilings import Tile

_SHORTEST_LEAP = 8


def _has_time(deadline: float) -> bool:
    return perf_counter() < deadline and not is_interrupted()


class Flashing(Relay[Engine[Tile]]):
    def __init__(self, automaton: Automaton, start: Callable[[Automaton], Engine[Tile]]) -> None:
        self._singles = [start(automaton.seen_at(parity)) for parity in (0, 1)]
        self._both = cache(lambda: start(automaton.seen_at(0, 1)))
        self._at_work = self._stepped = self._singles[0]
        self._is_shared = False
        """Whether the third engine has these tiles too, and so can go on where it left off."""

    @property
    def name(self) -> str:
        return (self._stepped if self._is_shared else self._at_work).name

    def _edit(self, edit: Callable[[Engine[Tile]], None]) -> None:
        edit(self._at_work)
        self._is_shared = False

    def step_until(self, generations: int, deadline: float) -> Progress:
        done, may_leap = 0, True
        while done < generations and _has_time(deadline):
            parity, left = (self.generation + done) % 2, generations - done
            if may_leap and not parity and left >= _SHORTEST_LEAP:
                # What a leap leaves undone, for want of room, single steps may yet do.
                may_leap = False
                with suppress(LimitError):
                    done += self._leap(left - left % 2, deadline)
                continue
            taken, is_stuck = self._step_once(self._singles[parity], deadline)
            if not taken:
                return Progress(done, is_stuck)
            done += 1
        return Progress(done, is_stuck=False)

    def _step_once(self, engine: Engine[Tile], deadline: float) -> Progress:
        try:
            if engine is not self._at_work:
                engine.restore(self._at_work.snapshot())
        except LimitError:
            return Progress(0, is_stuck=True)
        if (progress := engine.step_until(1, deadline)).done:
            self._stepped = engine
        self._at_work, self._is_shared = engine, False
        return progress

    def _leap(self, generations: int, deadline: float) -> int:
        """To another even generation, in which live tiles are in state 1 again."""
        both, start = self._both(), self._at_work.snapshot()
        if not self._is_shared:
            both.restore(start)
        self._is_shared, done, is_stuck = False, 0, False
        while done < generations and not is_stuck and _has_time(deadline):
            until = min(deadline, perf_counter() + both.slice_seconds)
            taken, is_stuck = both.step_until(generations - done, until)
            done += taken
        if done % 2 or not done:
            done += both.step(2 - done % 2)
        while done % 2:
            both.restore(start)
            done = both.step(done - 1)
        if done:
            self._singles[0].restore(both.snapshot())
            self._at_work, self._stepped, self._is_shared = self._singles[0], both, True
        return done

    def restart_pace(self) -> None:
        for engine in (*self._singles, self._stepped):
            engine.restart_pace()

    @property
    def limit(self) -> str | None:
        return self._at_work.limit

    def snapshot(self) -> Contents:
        return self._at_work.snapshot()

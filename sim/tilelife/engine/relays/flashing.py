"""Runs a rule whose background is alive in odd generations, as the tiles that differ from it.

Even and odd generations then obey different rules, and each has an engine. A third, whose states
also say which is due, takes long steps without handing the tiles over at each generation.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from math import inf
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
        self._stepped = self._singles[0]
        self._put_to_work(self._stepped)

    def _put_to_work(self, engine: Engine[Tile]) -> None:
        self._is_shared = False
        """Whether the third engine has these tiles too, and so can go on where it left off."""
        self._at_work, self.name, self.furthest = engine, engine.name, engine.furthest

    def step(self, generations: int) -> int:
        return self.step_until(generations, inf).done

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
        self._put_to_work(engine)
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
            self._put_to_work(self._singles[0])
            self._stepped, self.name, self._is_shared = both, both.name, True
        return done

    def restart_pace(self) -> None:
        for engine in (*self._singles, self._stepped):
            engine.restart_pace()

    @property
    def limit(self) -> str | None:
        return self._at_work.limit

    def snapshot(self) -> Contents:
        return self._at_work.snapshot()

    def restore(self, snapshot: Contents) -> None:
        self._at_work.restore(snapshot)
        self._put_to_work(self._at_work)

    def set_cells(self, cells: Mapping[Tile, int]) -> None:
        self._at_work.set_cells(cells)
        self._put_to_work(self._at_work)

    def clear(self) -> None:
        self._at_work.clear()
        self._put_to_work(self._at_work)

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        self._at_work.fill_soup(density, seed, size, states)
        self._put_to_work(self._at_work)

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        return self._at_work.view(i, j, width, height)

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        return self._at_work.density(i, j, width, height, shrink)

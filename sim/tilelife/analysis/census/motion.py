"""Where an object is at another time."""

from collections.abc import Mapping

from tilelife.analysis.cycles import Cycle
from tilelife.analysis.sandbox import Sandbox
from tilelife.spaces.space import T
from tilelife.tilings.geometry import Cell


def phase_at(sandbox: Sandbox[T], cycle: Cycle[T], time: int) -> Mapping[T, int]:
    laps, phase = divmod(time, cycle.period)
    return sandbox.moved(cycle.phases[phase], (laps * cycle.shift[0], laps * cycle.shift[1]))


def advanced(sandbox: Sandbox[T], cycle: Cycle[T], time: int) -> Cycle[T]:
    phases = (phase_at(sandbox, cycle, time + t) for t in range(cycle.period))
    return Cycle(tuple(phases), cycle.shift)


def moved(sandbox: Sandbox[T], cycle: Cycle[T], by: Cell) -> Cycle[T]:
    return Cycle(tuple(sandbox.moved(phase, by) for phase in cycle.phases), cycle.shift)

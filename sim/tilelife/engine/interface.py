"""What every engine can do. choice.py lists the engines, and chooses among them."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping
from time import perf_counter
from typing import Generic, NamedTuple, Protocol

from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import PatternError
from tilelife.spaces.space import T


class Window(NamedTuple):
    """A rectangle of cells."""

    i: int
    j: int
    width: int
    height: int


class Block(NamedTuple):
    """A rectangle of cells held in memory. One that is not active is skipped."""

    i: int
    j: int
    width: int
    height: int
    active: bool


class Progress(NamedTuple):
    """The generations done, and whether a limit kept them from being more."""

    done: int
    is_stuck: bool


class Contents(Protocol):
    """An engine's tiles at one moment. Two from one automaton are equal if their tiles are."""

    @property
    def weight(self) -> int:
        """About how many bytes it takes up."""


class Engine(ABC, Generic[T]):
    """Holds the states of the cover's tiles, and steps them. Board documents these methods."""

    stride = 1
    """The generations that `step_until` next takes between two looks at the clock."""
    generation = 0
    """The board's, as a step begins. It matters where the background flashes."""
    slice_seconds = 0.5
    """How long it should be left to step between two looks for Ctrl-C."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def furthest(self) -> int:
        """How many cells from the origin a tile may be."""
        return MAX_COORDINATE

    @property
    @abstractmethod
    def population(self) -> int: ...

    @abstractmethod
    def step(self, generations: int) -> int:
        """Returns the generations done: fewer than asked only if the pattern met a limit."""

    def step_until(self, generations: int, deadline: float) -> Progress:
        """As `step`, but leaves off at a whole generation near a time on `perf_counter`."""
        done, seconds = 0, deadline - perf_counter()
        while done < generations and (started := perf_counter()) < deadline:
            stride = min(self.stride, generations - done)
            done += (taken := self.step(stride))
            if taken < stride:
                return Progress(done, is_stuck=True)
            # Long strides let the engine exchange borders less often; the clock may be coarse.
            took = perf_counter() - started
            if took > seconds / 2:
                self.stride = max(1, self.stride // 2)
            elif took < seconds / 6 and stride == self.stride:
                self.stride *= 2
        return Progress(done, is_stuck=False)

    def cells_among(self, tiles: Container[T]) -> dict[T, int]:
        """As `cells`, but it may leave out any that is not among these."""
        return self.cells()

    def restart_pace(self) -> None:
        """An edit may have made each generation far slower."""
        self.stride = 1

    @property
    def knows_changes(self) -> bool:
        """Whether `changes` is quick. After a leap, it has the generation before still to find."""
        return True

    @abstractmethod
    def cells(self) -> dict[T, int]: ...
    @abstractmethod
    def state(self, tile: T) -> int: ...
    @abstractmethod
    def set_cells(self, cells: Mapping[T, int]) -> None: ...
    @abstractmethod
    def clear(self) -> None: ...
    @abstractmethod
    def changes(self) -> tuple[int, int]: ...
    @abstractmethod
    def snapshot(self) -> Contents: ...
    @abstractmethod
    def view(self, i: int, j: int, width: int, height: int) -> bytes: ...

    @abstractmethod
    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        """Live tiles take the states from 1 to `states`, evenly."""

    @abstractmethod
    def restore(self, snapshot: Contents) -> None:
        """Also takes a snapshot made under another rule, leaving out states that this one lacks."""

    @property
    def rim_reached(self) -> bool | None:
        """Whether the pattern has met a rim, so that the run may no longer be the plane's."""
        return None

    @property
    def limit(self) -> str | None:
        """Why `step` stopped short, if that was not for memory or for distance."""
        return None

    def bounds(self) -> Window | None:
        return None

    def blocks(self) -> list[Block]:
        return []

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        raise PatternError("A patch has no lattice cells to take a density over: use view().")

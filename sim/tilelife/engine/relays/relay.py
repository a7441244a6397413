"""An engine that hands its tiles from one engine on a lattice to another."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Generic, TypeVar

from tilelife.engine.interface import Block, Contents, Engine, Window
from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError
from tilelife.tilings import Tile

E = TypeVar("E", bound=Engine[Tile])


class Relay(Engine[Tile], Generic[E]):
    _at_work: E
    _stepped: E
    """The one that took the last step, and so knows what it changed."""

    def _outgrow(self) -> bool:
        """Hand the tiles to an engine with wider limits, if there is one. Whether they moved."""
        return False

    def _edit(self, edit: Callable[[E], None]) -> None:
        try:
            edit(self._at_work)
        except LimitError:
            if not self._outgrow():
                raise
            edit(self._at_work)

    def _reaching(self, *lengths: int) -> E:
        if max(map(abs, lengths)) > MAX_COORDINATE:
            self._outgrow()
        return self._at_work

    @property
    def name(self) -> str:
        return self._at_work.name

    @property
    def furthest(self) -> int:
        return self._at_work.furthest

    def step(self, generations: int) -> int:
        return self.step_until(generations, inf).done

    @property
    def knows_changes(self) -> bool:
        return self._stepped.knows_changes

    def changes(self) -> tuple[int, int]:
        return self._stepped.changes()

    @property
    def population(self) -> int:
        return self._at_work.population

    def cells(self) -> dict[Tile, int]:
        return self._at_work.cells()

    def state(self, tile: Tile) -> int:
        return self._at_work.state(tile)

    def bounds(self) -> Window | None:
        return self._at_work.bounds()

    def blocks(self) -> list[Block]:
        return self._at_work.blocks()

    def view(self, i: int, j: int, width: int, height: int) -> bytes:
        return self._reaching(i, j).view(i, j, width, height)

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        return self._reaching(i, j, width, height, shrink).density(i, j, width, height, shrink)

    def set_cells(self, cells: Mapping[Tile, int]) -> None:
        self._edit(lambda engine: engine.set_cells(cells))

    def clear(self) -> None:
        self._edit(lambda engine: engine.clear())

    def restore(self, snapshot: Contents) -> None:
        self._edit(lambda engine: engine.restore(snapshot))

    def fill_soup(
        self, density: float, seed: int, size: tuple[int, int] | None, states: int
    ) -> None:
        self._edit(lambda engine: engine.fill_soup(density, seed, size, states))

"""An engine that hands its tiles from one engine on a lattice to another."""

from typing import Generic, TypeVar

from tilelife.engine.interface import Block, Engine, Window
from tilelife.tilings import Tile

E = TypeVar("E", bound=Engine[Tile])


class Relay(Engine[Tile], Generic[E]):
    _at_work: E
    _stepped: E
    """The one that took the last step, and so knows what it changed."""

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

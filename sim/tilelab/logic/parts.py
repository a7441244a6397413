"""Guns, eaters and reflectors, put together along streams."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tilelab.logic.kit import PERIOD, REFLECTED, RULE, TILING, Kit
from tilelab.reactions import Voyage
from tilelife.board import Board
from tilelife.tilings import Tile

TAP = 10  # At 60 degrees, a ship that is this far ahead destroys the other and flies on.
RUN_UP = 3  # cells from a gun's muzzle to its target


class Fitting(NamedTuple):
    """A gun, an eater or a reflector: the `Kit`'s method for it, and where it goes."""

    make: Callable[[Kit, Voyage, bool], set[Tile]]
    stream: Voyage
    mirrored: bool = False

    def moved(self, i: int) -> "Fitting":
        return self._replace(stream=self.stream.moved(i))


class Assembly:
    """Each stream is named by its ship in one and the same wave.

    A `turn` is in sixths, anticlockwise.
    """

    def __init__(self, kit: Kit) -> None:
        self.kit, self.fittings = kit, list[Fitting]()
        self.onward = kit.fleet.onward

    def across(self, stream: Voyage, turn: int, lag: int) -> Voyage:
        """The stream that crosses this one at its cell, `lag` generations behind."""
        return self.kit.beside(stream, Voyage(abs(turn), time=lag), turn < 0)

    def fire(self, stream: Voyage, turn: int, lag: int = 0, mirrored: bool = False) -> Voyage:
        """A gun's stream across this one, which goes on as its negation."""
        shot = self.across(stream, turn, lag)
        self.fittings.append(Fitting(Kit.gun, self.onward(shot, -RUN_UP), mirrored))
        return shot

    def reflect(self, stream: Voyage, turn: int) -> Voyage:
        """The turn is 2 or -2."""
        self.fittings.append(Fitting(Kit.reflector, stream, turn > 0))
        return self.kit.beside(stream, REFLECTED, turn > 0)

    def eat(self, stream: Voyage, mirrored: bool = False) -> None:
        self.fittings.append(Fitting(Kit.eater, stream, mirrored))


def running(kit: Kit, fittings: Iterable[Fitting]) -> set[Tile]:
    """The fittings in generation 0, with their streams full and no signal.

    Each is put in just before the first wave needs it, so that no ship misses its target.
    """
    ordered = sorted(fittings, key=lambda it: it.stream.time)
    board, now = Board(TILING, RULE), ordered[0].stream.time - PERIOD
    for make, stream, mirrored in ordered:
        board.step(wait := stream.time - PERIOD // 2 - now)
        now += wait
        board.set_cells(make(kit, stream.moved(time=-now), mirrored))
    board.step(2 * PERIOD + -now % PERIOD)
    return set(kit.fleet.sandbox.space.own(board.cells()))

"""A figure's board: something to step, poke and take frames of."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Literal

from tilelife.board import Board
from tilelife.drawing.views import view_of
from tilelife.drawing.views.frames import CellWindow, Frame
from tilelife.live import offered
from tilelife.live.screen import Answer, Colouring, Screen
from tilelife.live.stepper import generations_for
from tilelife.resolver import DEFAULT, Resolver
from tilelife.scene import Fields, Scene, fields_of, fragment_of
from tilelife.spaces.space import TileName
from tilelife.tilings.geometry import Rect

Showing = Literal["surface", "cover", "blocks", "tree"]
"""The board; its double cover; its engine's blocks, made small enough to see; or HashLife's."""

BLOCK_SIDE = 16


@offered
class Session:
    """Tiles come from the page as they are drawn, on the cover.

    A board that starts from a pattern may have the field `density`, for its new soups.
    """

    board: Board

    def __init__(
        self, fields: Fields, showing: Showing = "surface", resolver: Resolver = DEFAULT
    ) -> None:
        self.scene = scene = Scene.from_fields(fields, resolver)
        engine = "hashlife" if showing == "tree" else "auto"
        is_in_blocks = showing == "blocks"
        self.board = scene.board("bigint", BLOCK_SIDE) if is_in_blocks else scene.board(engine)
        self._start, self._first_generation = self.board.snapshot(), self.board.generation
        if scene.soup is None and (density := fields.get("density")):
            self.scene = replace(scene, soup=Scene.from_fields({"soup": density}, resolver).soup)
        self._screen = Screen(self.board, cover=showing == "cover")

    @offered
    def show(self, epoch: int, window: CellWindow | None, colour: Colouring) -> Answer:
        epoch, geometry = self._screen.news(self.board, epoch)
        frame = self.frame(None if geometry else window, colour)
        return {"epoch": epoch, "frame": frame, "geometry": geometry}

    @offered
    def frame(self, window: CellWindow | None, colour: Colouring) -> Frame:
        """Figures colour on the page, so need no `colour`."""
        return view_of(self.board).frame(window)

    @offered
    def wait(self) -> None:
        """Does nothing, after everything that was asked for before it."""

    @offered
    def advance(
        self, generations: int | None, seconds: float | None = None, power: int = 0
    ) -> None:
        self.board.step(
            generations_for(self.board.generation, generations, seconds, power), seconds
        )

    @offered
    def populations(self, generations: int, seconds: float) -> list[tuple[int, int]]:
        """Advances too. Gives each generation with its population, from the present one on."""
        board, deadline = self.board, monotonic() + seconds
        counts = [(board.generation, board.population)]
        for _ in range(generations):
            board.step()
            counts.append((board.generation, board.population))
            if monotonic() > deadline:
                break
        return counts

    @offered
    def reset(self) -> None:
        self.board.restore(self._start)

    @offered
    def clear(self) -> None:
        self.board.clear()

    @offered
    def new_soup(self) -> None:
        self.scene = replace(self.scene, seed=self.scene.seed + 1)
        self.scene.pour(self.board)
        self._start = self.board.snapshot()

    @offered
    def set_rule(self, rule: str) -> None:
        self.board.set_rule(rule)

    @offered
    def toggle(self, tile: TileName) -> None:
        self.paint([tile], int(not self.board.state(self.board.space.project(tile))))

    @offered
    def paint(self, tiles: Sequence[TileName], state: int) -> None:
        self.board.set_cells(dict.fromkeys(map(self.board.space.project, tiles), state))

    @offered
    def flip(self, tiles: Sequence[TileName], period: int) -> None:
        """Toggles them all, at the next generation that is a multiple of `period`."""
        self.board.step(-self.board.generation % period)
        self.board.set_cells({tile: int(not self.board.state(tile)) for tile in tiles})

    @offered
    def throw_switch(self, tile: TileName) -> None:
        from tilelife.analysis.railway import Railway

        self.board.set_cells(Railway(self.board).thrown(tile))

    @offered
    def reverse(self) -> None:
        from tilelife.analysis.railway import Railway

        self.board.set_cells(Railway(self.board).reversed())

    @offered
    def extent(self) -> Rect | None:
        return view_of(self.board).extent()

    @offered
    def as_start(self) -> Fields:
        """A scene that starts where this one did, but from the tiles as they are now."""
        self.board.generation = self._first_generation
        return fields_of(self.board)

    @offered
    def fragment(self) -> str:
        """The explorer's address for the board as it is now."""
        return fragment_of(fields_of(self.board))

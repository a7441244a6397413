"""Drawing on the explorer's board, with a selection and a pattern held ready to place."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypedDict

from tilelife.drawing.rects import bounds_of
from tilelife.errors import TileLifeError
from tilelife.live import offered
from tilelife.live.workbench.history import History
from tilelife.live.workbench.news import live_tiles
from tilelife.live.workbench.selection import Floating, LatticeSelection, Move, Selection
from tilelife.patterns import Pattern, read_pattern, write_rle
from tilelife.patterns.reading import glance
from tilelife.scene import Scene
from tilelife.spaces.space import ENDLESS, Cells, Ground, TileName
from tilelife.tilings import Point
from tilelife.tilings.geometry import Polygon, minus
from tilelife.tilings.names import SQUARE, usual_id

MAX_PREVIEW = 5000
"""A held pattern with more tiles is previewed by a sample of them."""


class Held(NamedTuple):
    frame: Selection
    cells: Cells
    ground: Ground[TileName]
    highest_state: int
    warnings: tuple[str, ...]


class Preview(TypedDict):
    outline: Polygon
    polygons: list[Polygon]


class Editor:
    """Tiles come from the page as they are drawn, on the cover."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._held: Held | None = None
        self._ink = 1
        self.copied = ""
        self.aimed: Selection | None = None
        """Where what is held was last aimed."""

    @property
    def held(self) -> Held | None:
        """A pattern is let go when the board no longer has its tiles or its states."""
        held, board = self._held, self._history.board
        if held and (held.ground != board.tiling or held.highest_state >= board.rule.states):
            self._held = None
            self._history.news.append("The pattern that you were holding does not suit this board.")
        return self._held

    @offered
    def stroke(self, tiles: Sequence[TileName], state: int, begins: bool) -> None:
        """Part of a drag. One that begins on a tile already in that state erases, as in Golly."""
        board = self._history.board
        tiles = list(map(board.space.project, map(self._history.view_origin.tile, tiles)))
        if begins:
            self._ink = 0 if board.state(tiles[0]) == state else state
        if begins or any(board.state(tile) != self._ink for tile in tiles):
            with self._history.editing(continues=not begins):
                board.set_cells(dict.fromkeys(tiles, self._ink))

    @offered
    def toggle(self, tile: TileName) -> None:
        with self._history.editing() as board:
            tile = board.space.project(self._history.view_origin.tile(tile))
            board.set_cells({tile: int(not board.state(tile))})

    @offered
    def select(self, corners: Sequence[Point] | None) -> None:
        """Select the rectangle about some points, or nothing."""
        if corners:
            self._history.view_origin.need_unmoved("Selecting")
        left, bottom, right, top = rect = bounds_of(corners or [(0, 0)])
        self._history.select(self._blank().about(rect) if left < right and bottom < top else None)

    @offered
    def select_tiles(self, tiles: Sequence[TileName]) -> None:
        """For an endless hyperbolic tiling, where a rectangle means something only on screen."""
        self._history.select(self._blank().holding(self._history.board, tiles) if tiles else None)

    @offered
    def select_all(self) -> None:
        board = self._history.board
        if not board.population:
            raise TileLifeError("The board is empty, so there is nothing to select.")
        self._history.view_origin.need_unmoved("Selecting")
        self._history.select(self._blank().of_all(board))

    @offered
    def copy(self) -> str:
        """The selection, or else the whole pattern, as RLE."""
        board, selection = self._history.board, self._history.selection
        pattern = Pattern.from_board(board, selection.lifted(board).cells if selection else None)
        if selection:
            # A piece cut from a board lies on the plane, at no particular generation.
            pattern = replace(pattern, surface=None, size=None, seam=None, generation=None)
        self.copied = write_rle(pattern)
        return self.copied

    @offered
    def cut(self) -> str:
        self._selected()
        text = self.copy()
        self.delete()
        return text

    @offered
    def delete(self) -> None:
        with self._history.editing() as board:
            self._selected().lifted(board).lift(board)

    @offered
    def fill(self, soup: str, seed: int) -> None:
        """Fill the selection at random, with a density spelled as for a soup."""
        density, chance = Scene.from_fields({"soup": soup}).soup or 0, Random(seed).random
        with self._history.editing() as board:
            tiles = self._selected().tiles(board)
            board.set_cells({tile: int(chance() < density) for tile in tiles})

    @offered
    def move(self, move: Move) -> None:
        """Turn or flip what is held, or else the selection, which floats until the next change."""
        board = self._history.board
        if held := self.held:
            frame, cells = held.frame.moved(move, held.cells)
            self._held, self.aimed = held._replace(frame=frame, cells=cells), None
            return
        lifted = self._selected().lifted(board)
        self._float(lifted, *self._selected().moved(move, lifted.cells))

    @offered
    def advance(self) -> None:
        """Run the selection for a generation, as if alone, while the rest of the board waits."""
        board, selection = self._history.board, self._selected()
        lifted, alone = selection.lifted(board), self._history.setup.board()
        alone.step()
        if alone.population or board.background == "hidden":
            raise TileLifeError(
                "Under this rule empty tiles come to life, so no part of the board can run alone."
            )
        alone.set_cells(lifted.cells)
        alone.step()
        self._float(lifted, *selection.taking_in(board, alone.cells()))

    def _float(self, lifted: Floating, selection: Selection, cells: Cells) -> None:
        with self._history.editing() as board:
            lifted.lift(board)
            floating = Floating.lay(board, cells)
        self._history.selection = replace(selection, floating=floating)

    @offered
    def hold(self, text: str) -> None:
        """Pick up a pattern in any format, under this rule. A rule alone means squares."""
        board = self._history.board
        is_nameless = not glance(text.encode(errors="replace"))[1].rule
        here = board.tiling.id
        # Only its tiles are pasted, so its grid is left out.
        rule = f"{board.rule.bare()}:T0,0"
        pattern = read_pattern(
            text, tiling=here if is_nameless else None, rule=rule, resolver=board.resolver
        )
        if usual_id(home := pattern.tiling or SQUARE) != usual_id(here):
            raise TileLifeError(
                f"That pattern was drawn on {home}, so its tiles mean nothing on {here}."
            )
        if ENDLESS in (board.space.level, pattern.level):
            pattern = pattern.on_level(board.space.level or 0)
        if pattern.level not in (None, board.space.level):
            raise TileLifeError(f"That pattern was drawn on level {pattern.level} of its patch.")
        if not pattern.cells:
            raise TileLifeError("That pattern has no live tiles, so there is nothing to paste.")
        frame = self._blank().holding(board, pattern.cells)
        highest, self.aimed = max(pattern.cells.values()), None
        self._held = Held(frame, pattern.cells, board.tiling, highest, pattern.warnings)
        if is_nameless and usual_id(here) != SQUARE:
            self._history.news.append("That pattern names no tiling, so it is laid on this one.")

    @offered
    def preview(self) -> Preview | None:
        if not self.held:
            return None
        tiles = [] if self.held.frame.listed else list(self.held.cells)
        polygons = map(self._history.board.polygon, tiles[:: len(tiles) // MAX_PREVIEW + 1])
        return {"outline": self.held.frame.outline, "polygons": list(polygons)}

    @offered
    def aim(self, at: Point, tile: TileName | None = None) -> Point:
        """How far what is held would move in the world, to be placed at this point or tile."""
        if not (held := self.held):
            return 0, 0
        with suppress(TileLifeError):
            self.aimed = held.frame.aimed(held.cells, at, tile)
        return minus((self.aimed or held.frame).pivot, held.frame.pivot)

    @offered
    def place(self, at: Point, tile: TileName | None = None) -> None:
        if held := self.held:
            frame, cells = held.frame.taken_to(held.cells, at, tile)
            cells = {self._history.view_origin.tile(it): state for it, state in cells.items()}
            with self._history.editing() as board:
                whole = board.population + len(held.cells)
                board.set_cells(cells)
            if merged := whole - board.population:
                self._history.news.append(f"The pattern was placed over {live_tiles(merged)}.")
            if excuse := frame.excuse(cells, at):
                self._history.news.append(excuse)
            self.drop()

    @offered
    def drop(self) -> None:
        self._held = None

    def _blank(self) -> Selection:
        """A selection of nothing, of the kind that the board's space needs."""
        space = self._history.board.space
        if space.endless:
            from tilelife.live.workbench.likeness import blank_on

            return blank_on(space.tiling)
        return LatticeSelection(surface=lattice) if (lattice := space.lattice) else Selection()

    def _selected(self) -> Selection:
        self._history.view_origin.need_unmoved("Selecting")
        if not self._history.selection:
            raise TileLifeError(
                "Select something first: drag with the Select tool, or press Ctrl+A."
            )
        return self._history.selection

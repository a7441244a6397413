"""A pattern: tiles and their states, with whatever its file says about the board."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING
from warnings import warn

from tilelife.board import Board
from tilelife.errors import LimitError, PatternError, SurfaceError, TilingError
from tilelife.in_notebook import Pictured
from tilelife.patterns.sheet import MAX_CELLS
from tilelife.patterns.tree_cells import TreeCells
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules import AnyRule
from tilelife.sizes import TITLES, Size, format_size
from tilelife.spaces.grounds import names_a_patch, space_on
from tilelife.spaces.patches.rim import RIM_NOTE
from tilelife.spaces.space import ENDLESS, Cells, Level
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.names import SQUARE
from tilelife.user_input import plain, whole

if TYPE_CHECKING:
    from tilelife.rules.tables.rule import TableRule

_FIELDS = (
    *("tiling", "level", "rule", "surface", "size", "seam", "neighbours", "reading"),
    *("background", "generation"),
)


@dataclass(frozen=True)
class Pattern(Pictured):
    """What the file does not say is None. Tiles are (i, j, slot), or as their space names them.

    `rule` is text, and holds only the rule proper: an H or a :T in the file is found in `tiling`
    and `surface`.
    """

    cells: Cells
    rule: str | None = None
    tiling: str | None = None
    level: Level | None = None
    surface: str | None = None
    size: Size | None = None
    seam: str | None = None
    neighbours: str | None = None
    reading: str | None = None
    generation: int | None = None
    name: str | None = None
    comments: tuple[str, ...] = ()
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """Why this may not be the pattern that the file's author meant."""
    table: "TableRule | None" = field(default=None, compare=False, repr=False)
    """The rule table that `rule` named, since the name may come to mean another."""
    background: str | None = None
    """It is "hidden" if, on a closed board under B0, `cells` are those that differ from it."""
    own: Tiling | None = field(default=None, compare=False, repr=False)
    """Likewise the user's own tiling that `tiling` named."""
    resolver: Resolver = field(default=DEFAULT, compare=False, repr=False)

    def __post_init__(self) -> None:
        """NumPy's integers become Python's. Looking costs far less than copying."""
        if isinstance(self.cells, TreeCells):
            return
        tuples = [tile for tile in self.cells if type(tile) is tuple]
        parts = chain.from_iterable(tuples) if len(tuples) == len(self.cells) else self.cells
        if not set(map(type, chain(parts, self.cells.values()))) <= {int, str}:
            cells = {
                tuple(map(plain, tile)) if isinstance(tile, tuple) else plain(tile): plain(state)
                for tile, state in self.cells.items()
            }
            object.__setattr__(self, "cells", cells)

    @classmethod
    def from_board(cls, board: Board, cells: Cells | None = None) -> "Pattern":
        """The board's setting, with its own cells unless others are given."""
        if cells is None and board.population > MAX_CELLS:
            raise LimitError(
                f"The board has {board.population:,} cells, and a pattern's limit is {MAX_CELLS:,}."
                + (" Save it as a macrocell." if board.space.is_periodic_plane else "")
            )
        if own := board.space.own_tiling:
            board.resolver.remember(own)
        return cls(
            board.cells() if cells is None else cells,
            rule=str(board.rule.bare()),
            tiling=board.tiling.id,
            level=board.space.level,
            surface=board.surface if board.size else None,
            size=board.size,
            seam=board.space.seam.name if board.space.seam else None,
            neighbours=board.neighbours,
            reading=board.reading,
            background="hidden" if board.space.is_closed and board.automaton.background else None,
            generation=board.generation,
            table=board.rule.bare().table,
            own=own,
            resolver=board.resolver,
        )

    def read_rule(self) -> AnyRule:
        if self.table and str(self.table) == self.rule:
            return self.table
        return self.resolver.rule(self.rule or "B3/S23")

    def read_tiling(self) -> Tiling:
        """For a pattern that is not on a patch."""
        if self.own and self.own.id == self.tiling:
            return self.own
        return self.resolver.tiling(self.tiling or SQUARE)

    def board(self, engine: str = "auto") -> Board:
        """The pattern on its board: by default, Life on the plane of squares."""
        name = self.tiling or SQUARE
        board = Board(
            self.resolver.ground(name, self.level) if names_a_patch(name) else self.read_tiling(),
            self.read_rule() if self.table else self.rule or "B3/S23",
            self.surface,
            self.size,
            self.neighbours,
            self.reading,
            seam=self.seam,
            background=self.background,
            engine=engine,
            resolver=self.resolver,
        )
        lay_whole(board, self.cells)
        board.generation = self.generation or 0
        return board

    def moved(self, i: int, j: int) -> "Pattern":
        """The pattern, so many lattice cells along each of its tiling's two axes."""
        di, dj = whole(i, "`i`"), whole(j, "`j`")
        return self._mapped("move", lambda _: lambda tile: (tile[0] + di, tile[1] + dj, tile[2]))

    def turned(self, steps: int = 1) -> "Pattern":
        """A step is the tiling's least turn, anticlockwise, and always about the same point."""
        from tilelife.editing import turning

        return self._mapped("turn", partial(turning, steps=whole(steps, "the number of steps")))

    def reflected(self) -> "Pattern":
        """The mirror image, always in the same one of the tiling's mirrors."""
        from tilelife.editing import mirroring

        return self._mapped("reflection", mirroring)

    def advanced(self, generations: int = 1) -> "Pattern":
        """The pattern so many generations later. It warns if it meets the rim of a patch."""
        board = self.board()
        board.step(generations)
        later = replace(self, cells=Pattern.from_board(board).cells, generation=board.generation)
        if board.rim_reached and RIM_NOTE not in self.warnings:
            warn(RIM_NOTE, stacklevel=2)
            return replace(later, warnings=(*self.warnings, RIM_NOTE))
        return later

    def _mapped(self, what: str, find: Callable[[Tiling], Callable[[Tile], Tile]]) -> "Pattern":
        """The image under a symmetry of the tiling, which must also be one of the surface."""
        if names_a_patch(self.tiling):
            raise TilingError(f"A {what} needs a periodic tiling, and {self.tiling} is not one.")
        space = surface(self.read_tiling(), self.surface or "plane", self.size, self.seam)
        image = find(space.tiling)
        if not space.is_kept_by(image):
            raise SurfaceError(
                f"That {what} does not take this {TITLES[space.name]} onto itself, "
                "so it would tear a pattern that lies across a seam."
            )
        cells: Cells = {space.canonical(image(space.checked(t))): s for t, s in self.cells.items()}
        return replace(self, cells=cells)

    def on_level(self, level: Level) -> "Pattern":
        """The pattern, carried if need be between a patch and the endless tiling.

        From one patch to another its tiles keep their numbers.
        """
        if (level == ENDLESS) == (self.level == ENDLESS) or not names_a_patch(self.tiling):
            return replace(self, level=level)
        old, new = (
            space_on(self.resolver.ground(self.tiling or "", each)) for each in (self.level, level)
        )
        to = old.counterparts(list(map(old.checked, self.cells)), new)
        if len(to) < len(self.cells):
            where = "the endless tiling" if level == ENDLESS else f"the patch of level {level}"
            raise PatternError(f"This pattern has no place like its own on {where}.")
        return replace(self, level=level, cells={to[t]: state for t, state in self.cells.items()})

    def fields(self) -> dict[str, str]:
        """What is known of the board, spelled as in an explorer link."""
        values = {key: getattr(self, key) for key in _FIELDS}
        values["size"] = self.size and format_size(self.size)
        return {key: str(value) for key, value in values.items() if value is not None}


def lay_whole(board: Board, cells: Cells) -> None:
    """Put a pattern on an empty board, unless wrapping round would merge some of its cells."""
    if isinstance(cells, TreeCells) and not board.size:
        board.restore(replace(board.snapshot(), contents=cells.tree))
        return
    board.set_cells(cells)
    if board.population < sum(map(bool, cells.values())):
        raise PatternError(
            f"The pattern does not fit on this {board.surface}: wrapped round, its cells "
            "would fall on one another. Use a larger size."
        )

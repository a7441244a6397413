"""A board: a space, a rule, an engine, and the generation that they have reached."""

import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from copy import copy
from dataclasses import dataclass, field, replace
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, cast

from tilelife.engine.automaton import Automaton
from tilelife.engine.choice import choose_engine
from tilelife.engine.interface import Block, Contents, Engine, Window
from tilelife.engine.interrupts import holding_interrupts
from tilelife.engine.lattice.layout import Storage
from tilelife.engine.limits import LONGEST_BLOCK, MAX_COORDINATE, MAX_MEMORY
from tilelife.errors import LimitError, PatternError, SurfaceError, TileLifeError
from tilelife.in_notebook import Pictured, animate
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules import AnyRule
from tilelife.rules.background import background_name
from tilelife.sizes import Size, SizeLike
from tilelife.spaces.grounds import AnyGround, Network, space_on
from tilelife.spaces.space import Cells, Ground, Space, TileName
from tilelife.spaces.surfaces.gluing import SeamLike
from tilelife.tilings.geometry import Polygon
from tilelife.user_input import finite, whole, whole_pair

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from scipy.sparse import csr_array

    from tilelab.notebook import Animation
    from tilelife.arrays import States

# Ctrl-C is heard only between calls to the engine, so on the desktop a longer step is sliced.
_LONGEST_UNHEARD = 256


@dataclass(frozen=True)
class Snapshot:
    """A board at one moment. Two from one board and rule are equal if their tiles are."""

    contents: Contents
    place: object
    generation: int = field(compare=False)


class Board(Pictured):
    """A rule on a `tiling`: a periodic one glued into a surface, a patch, or a graph.

    `surface` and `neighbours` default to what the rule's spelling implies, and otherwise to
    "plane" and "corner". `memory` is the most bytes that the pattern may take up, and `block`
    the longest side, in cells, of the blocks that it is kept in.

    Under B0, a board whose `background` is "hidden" holds the tiles that differ from it. It is so
    on an open board, and by default on one of Golly's grids. Elsewhere it is "shown".

    `resolver` says what the names of grounds and rules mean.
    """

    field: Engine[TileName]
    """The engine at work."""

    def __init__(
        self,
        tiling: "AnyGround | Network | str",
        rule: AnyRule | str = "B3/S23",
        surface: str | None = None,
        size: SizeLike = None,
        neighbours: str | None = None,
        reading: str | None = None,
        *,
        seam: SeamLike = None,
        background: str | None = None,
        engine: str = "auto",
        memory: int = MAX_MEMORY,
        block: int | None = None,
        resolver: Resolver = DEFAULT,
    ) -> None:
        if (
            block is not None
            and not 1 <= (block := whole(block, "a block's side")) <= LONGEST_BLOCK
        ):
            raise TileLifeError(f"a block's side is from 1 to {LONGEST_BLOCK} cells, not {block}")
        self._wish, self._storage = engine, Storage(whole(memory, "memory"), block)
        self.resolver = resolver
        ground = resolver.ground(tiling) if isinstance(tiling, str) else tiling
        unglued, read = space_on(ground), self._read(rule)
        if surface is None and read.surface and unglued.lattice:
            background = background or (None if read.is_larger_than_life else "hidden")
            surface, size, seam = read.surface, size or read.size, seam or read.seam
        elif surface is None and size is not None and not read.surface:
            raise SurfaceError("a size needs a surface, such as surface='torus'")
        self.automaton = Automaton(
            space_on(unglued.tiling, surface, size, seam),
            read,
            neighbours or read.neighbours or "corner",
            reading or read.readings[0],
            background_name(background or "shown") == "hidden",
        )
        self.field = choose_engine(self.automaton, engine, self._storage)
        self.generation = 0
        self.just_stepped = self._is_paced = False
        self._heed(rule)

    def __repr__(self) -> str:
        return (
            f"<Board {self.rule} on {self.tiling.id} ({self.surface}), "
            f"generation {self.generation}, population {self.population}>"
        )

    def __getstate__(self) -> dict[str, object]:
        """An engine may live in WebAssembly, so only its tiles travel."""
        return vars(self) | {"field": self.field.snapshot(), "just_stepped": False}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        try:
            self.field = choose_engine(self.automaton, self._wish, self._storage)
        except TileLifeError:
            # A worker process may lack the host that the wish needs.
            self.field = choose_engine(self.automaton, "auto", self._storage)
        self.field.restore(cast(Contents, state["field"]))

    @property
    def generation(self) -> int:
        return self._generation

    @generation.setter
    def generation(self, generation: int) -> None:
        self._generation = whole(generation, "a generation")

    @property
    def space(self) -> Space[TileName]:
        return self.automaton.space

    @property
    def tiling(self) -> Ground[TileName]:
        return self.space.tiling

    @property
    def rule(self) -> AnyRule:
        return self.automaton.rule

    @property
    def neighbours(self) -> str:
        return self.automaton.neighbours

    @property
    def reading(self) -> str:
        return self.automaton.reading

    @property
    def background(self) -> str:
        return "hidden" if self.automaton.background else "shown"

    @property
    def surface(self) -> str:
        return self.space.name

    @property
    def size(self) -> Size | None:
        """(width, height) in cells, with None for what is unbounded. A width may end in .5."""
        return self.space.size

    @property
    def engine(self) -> str:
        """The name of the engine in use: "bigint", "wasm", "hashlife" or "graph"."""
        return self.field.name

    @property
    def population(self) -> int:
        """How many tiles are not in state 0."""
        return self.field.population // self.space.sheets

    @property
    def rim_reached(self) -> bool:
        """Whether a patch's rim may have changed the run. No other board has one."""
        return bool(self.field.rim_reached)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Why the rule may not be what was meant, such as counts that no tile here can have."""
        return tuple(self.rule.warnings(self.automaton.transitions))

    def step(self, generations: int = 1, seconds: float | None = None) -> None:
        """Advance. A pattern that meets a limit stops at a whole generation, with LimitError.

        With `seconds`, it leaves off after about that long, at whatever generation it has reached.
        """
        if (generations := whole(generations, "the number of generations")) < 0:
            raise TileLifeError(f"a board cannot step backwards, by {generations} generations")
        seconds = None if seconds is None or seconds == inf else finite(seconds, "`seconds`")
        if not self._is_paced:
            self.field.restart_pace()
            self._is_paced = True
        if seconds is not None or generations <= _LONGEST_UNHEARD or sys.platform == "emscripten":
            self._advance(generations, seconds)
            return
        goal = self.generation + generations
        while self.generation < goal:
            self._advance(goal - self.generation, self.field.slice_seconds)

    @holding_interrupts
    def _advance(self, generations: int, seconds: float | None) -> None:
        self.field.generation = self.generation
        if seconds is None:
            done = self.field.step(generations)
            is_stuck = done < generations
        else:
            done, is_stuck = self.field.step_until(generations, perf_counter() + seconds)
        self._generation += done
        self.just_stepped |= done > 0
        if is_stuck and (limit := self.field.limit):
            raise LimitError(
                "stopped at generation {generation:,}: {cause}. Nothing has been lost",
                self.generation,
                limit,
            )
        if is_stuck:
            raise LimitError(
                "stopped at generation {generation:,}: the pattern would outgrow {size:,.4g} MB "
                "of memory, or go more than {cells:,.10g} cells from the origin. Nothing has been "
                "lost",
                self.generation,
                self._storage.memory / 2**20,
                self.field.furthest,
            )

    @property
    def knows_changes(self) -> bool:
        """Whether `changes` is quick. After a leap it has the generation before still to find."""
        return not self.just_stepped or self.field.knows_changes

    def changes(self) -> tuple[int, int]:
        """How many tiles left state 0, and came back to it, in the last step; none if edited."""
        births, deaths = self.field.changes() if self.just_stepped else (0, 0)
        return births // self.space.sheets, deaths // self.space.sheets

    def cells(self) -> Cells:
        """The state of every tile that is not in state 0."""
        cells = self.field.cells()
        if self.space.cover is self.tiling:
            return cells
        return {self.space.project(tile): state for tile, state in cells.items()}

    def state(self, tile: Hashable) -> int:
        return self.field.state(self.space.lift(self.space.checked(tile))[0])

    def set_cells(self, cells: Iterable[Hashable] | Mapping[TileName, int]) -> None:
        """Bring tiles to life, or give each a state (0 clears it). All are set, or none."""
        if not isinstance(cells, Iterable):
            raise PatternError(f"set_cells takes a collection of tiles, not {cells!r}")
        # A NetworkX graph's `nodes` is a set that is also a mapping, to their attributes.
        states_given = cells if isinstance(cells, Mapping) and not isinstance(cells, Set) else None
        pairs = states_given.items() if states_given else ((tile, 1) for tile in cells)
        lifted, space, states = {}, self.space, self.rule.states
        for tile, given in pairs:
            state = whole(given, "a state")
            if not 0 <= state < states:
                raise PatternError(
                    "tile {tile} is in state {state}, but {rule} has only states 0 to {last}",
                    tile,
                    state,
                    self.rule,
                    states - 1,
                )
            for twin in space.lift(space.checked(tile)):
                lifted[twin] = state
        self.field.set_cells(lifted)
        self.just_stepped = self._is_paced = False

    def to_array(self) -> "States":
        """A closed board, or the pattern's bounds, as [row, column, slot] with rows from the top.

        With one slot it is [row, column]. A patch or a graph has one axis, in the order of `tiles`.
        """
        from tilelife.arrays import to_array

        return to_array(self.space, self.field)

    def set_array(self, array: "ArrayLike", at: tuple[int, int] | None = None) -> None:
        """Replace the pattern, and keep the generation. `at` is the array's bottom left cell."""
        from tilelife.arrays import set_array

        if at is not None:
            i, j = whole_pair(at, "`at`")
            if max(abs(i), abs(j)) > MAX_COORDINATE:
                raise LimitError(
                    f"({i}, {j}) is more than {MAX_COORDINATE:,} cells from the origin"
                )
            at = i, j
        set_array(self.automaton, self.field, array, at)
        self.just_stepped = self._is_paced = False

    def clear(self) -> None:
        """Put every tile in state 0, and go back to generation 0."""
        self.field.clear()
        self.generation = 0
        self.just_stepped = self._is_paced = False

    def fill_soup(
        self, density: float, seed: int = 0, size: int | tuple[int, int] | None = None
    ) -> None:
        """Begin again at generation 0, with random tiles: a whole closed board, or `size` cells."""
        if not 0 <= (density := finite(density, "a soup's density")) <= 1:
            raise PatternError(f"a soup's density must be from 0 to 1, not {density}")
        if size is not None:
            sides = size if isinstance(size, Iterable) else (whole(size, "a soup's size"),) * 2
            width, height = size = whole_pair(sides, "a soup's size")
            if min(size) < 1:
                raise PatternError(f"a soup cannot measure {width} by {height} cells")
        self.field.fill_soup(density, whole(seed, "a seed"), size, self.rule.soup_states)
        self.generation = 0
        self.just_stepped = self._is_paced = False

    def set_rule(
        self, rule: AnyRule | str, reading: str | None = None, neighbours: str | None = None
    ) -> None:
        """Carry on under another rule. Tiles in a state that it lacks are cleared."""
        read = self._read(rule)
        reading = reading or (self.reading if self.reading in read.readings else read.readings[0])
        neighbours = neighbours or read.neighbours or self.neighbours
        automaton = replace(self.automaton, rule=read, neighbours=neighbours, reading=reading)
        engine = choose_engine(automaton, self._wish, self._storage)
        engine.restore(self.field.snapshot())
        self.automaton, self.field, self.just_stepped = automaton, engine, False
        self._is_paced = False
        self._heed(rule)

    def copy(self) -> "Board":
        """A board like this one, with the same tiles and generation, that goes its own way."""
        return copy(self)

    def animate(
        self,
        generations: int = 100,
        *,
        every: int | None = None,
        fps: float = 10,
        pixels: int = 480,
        colour: str = "state",
        dark: bool = False,
        step: "Callable[[Board], object] | None" = None,
    ) -> "Animation":
        """The next generations, for Jupyter to show or to `save`. The board stays where it is.

        `step` takes a copy of the board on by one generation, in place of its rule.
        """
        return animate(self, generations, every, fps, pixels, colour, dark, step)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.field.snapshot(), self.space.identity, self.generation)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot's tiles and generation. The rule stays as it is."""
        if not isinstance(snapshot, Snapshot):
            raise PatternError(f"restore takes what snapshot() gave, not {snapshot!r:.40}")
        if snapshot.place != self.space.identity:
            raise PatternError("that snapshot was taken on another tiling, surface or size")
        self.field.restore(snapshot.contents)
        self.generation = snapshot.generation
        self.just_stepped = self._is_paced = False

    def tiles(self) -> list[TileName]:
        """Every tile of a closed board, in the order of the entries of `to_array`."""
        return list(self.space.tiles())

    def neighbours_of(self, tile: Hashable) -> list[TileName]:
        """The tiles that this one counts. On a small board, one may appear more than once."""
        return self.automaton.neighbours_of(self.space.checked(tile))

    def adjacency(self) -> dict[TileName, list[TileName]]:
        """Every tile of a closed board and its neighbours, as `networkx.Graph` takes them."""
        return {tile: self.automaton.neighbours_of(tile) for tile in self.space.tiles()}

    def adjacency_matrix(self) -> "csr_array":
        """How many times each tile counts each other, in the order of `tiles`. It needs SciPy."""
        from tilelife.arrays import adjacency_matrix

        return adjacency_matrix(self.automaton)

    def tile_at(self, x: float, y: float) -> TileName | None:
        """The tile at a point, by its one name. None is beyond the rim of a patch."""
        tile = self.tiling.tile_at((finite(x, "x"), finite(y, "y")))
        return None if tile is None else self.space.canonical(tile)

    def polygon(self, tile: TileName) -> Polygon:
        """A tile's corners, anticlockwise. On a glued board, each copy of a tile has its own."""
        try:
            return tuple(self.tiling.polygon(self.space.checked(tile)))
        except OverflowError:
            raise LimitError("that tile is too far away for floats to give its corners") from None

    def bounds(self) -> Window | None:
        """The least (i, j, width, height), in cells of the cover, that holds the pattern."""
        return self.field.bounds()

    def blocks(self) -> list[Block]:
        """The (i, j, width, height, active) of each block of the cover that is in memory."""
        return self.field.blocks()

    def view(self, i: int = 0, j: int = 0, width: int = 0, height: int = 0) -> bytes:
        """A state per byte, as [slot][j][i], for any window on the cover. It wraps round."""
        return self.field.view(*_window(i, j, width, height))

    def density(self, i: int, j: int, width: int, height: int, shrink: int) -> bytes:
        """A window of cells as [j][i], a byte for each square of `shrink` cells a side.

        The byte is the share of tiles not in state 0, out of 255, rounded up.
        """
        return self.field.density(*_window(i, j, width, height), whole(shrink, "`shrink`"))

    def _read(self, rule: AnyRule | str) -> AnyRule:
        return rule if isinstance(rule, AnyRule) else self.resolver.rule(rule)

    def _heed(self, typed: object) -> None:
        """A rule is often made by a program, as in a sweep, so only text is warned of unasked."""
        for warning in self.warnings if isinstance(typed, str) else ():
            warnings.warn(warning, stacklevel=3)


def copy_of(board: Board, user: str) -> Board:
    """For a function that takes a board, and is easily given a pattern."""
    if not isinstance(board, Board):
        raise TileLifeError(f"{user} takes a board, such as pattern.board(), not {board!r:.40}")
    return board.copy()


def _window(*measures: int) -> Window:
    return Window(*(whole(measure, "each measure of a window") for measure in measures))

"""Empty space in which an object is run alone, under any rule."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import islice
from typing import Generic, cast

from tilelife.analysis.rhythm import Rhythm, cross_rhythm
from tilelife.analysis.work import Work
from tilelife.board import Board
from tilelife.editing import translated
from tilelife.engine import reference
from tilelife.engine.automaton import Automaton
from tilelife.errors import RuleError, TilingError
from tilelife.patterns import Pattern
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules import AnyRule
from tilelife.rules.any_rule import Transition
from tilelife.rules.counting.transition import BirthAndSurvival
from tilelife.spaces.grounds import space_on
from tilelife.spaces.space import Space, T, TileName, Value
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.geometry import Cell
from tilelife.tilings.symmetry import Isometry, symmetries

States = Mapping[Tile, int]
Ends = tuple[int, int]
"""The first and last states of a tile that was alive at some time in a run."""

CROWD = 5000  # tiles gained, after which a run is given up
_LONGEST_STRIDE = 64


class Sandbox(Generic[T]):
    """A patch or an endless tiling, where no place is like another.

    `step` is the reference engine's. Long runs are made on a board, and there is only one, so
    each ends the one before.
    """

    tiling: Tiling | None = None
    """None unless it is periodic."""
    stride = 1
    """Generations that are worth running at once."""

    def __init__(self, space: Space[T], automaton: Automaton, resolver: Resolver) -> None:
        """`space` is the automaton's, and says how tiles are named."""
        self.space, self.automaton, self.rule = space, automaton, automaton.rule
        self.neighbours, self.reading = automaton.neighbours, automaton.reading
        self.resolver = resolver
        self._around = cache(self.automaton.neighbours_in(space))
        self._law = cache(self.automaton.transition_of)
        self.returns: dict[tuple[Hashable, int], tuple[Cell, Fraction] | None] = {}
        """What `cycles.return_of` has learned."""

    def check(self) -> None:
        if self.automaton.is_spontaneous:
            raise RuleError(f"{self.rule} fills empty space at once, so no object stands alone.")

    def board(self) -> Board:
        ground, rule, resolver = self.automaton.space.tiling, self.rule, self.resolver
        return Board(ground, rule, None, None, self.neighbours, self.reading, resolver=resolver)

    @cached_property
    def setting(self) -> Pattern:
        """A pattern of no cells, which says what an object's full name must."""
        return Pattern.from_board(self._board, {})

    def neighbours_of(self, tile: T) -> list[T]:
        return self._around(tile)

    def first_like(self, tile: T) -> T:
        """The one tile that stands for all those with the same surroundings."""
        return tile

    def law(self, tile: T) -> Transition:
        return self._law(self.first_like(tile))

    def near(self, tiles: Iterable[T]) -> set[T]:
        """The tiles, and their neighbours."""
        return {other for tile in tiles for other in (tile, *self.neighbours_of(tile))}

    def ball(self, tile: T, steps: int) -> Iterable[T]:
        """The tiles that are at most so many steps from it."""
        return self.near(self.ball(tile, steps - 1)) if steps else [tile]

    def step(self, cells: Mapping[T, int]) -> dict[T, int]:
        return reference.step_states(cells, self.near(cells), self.neighbours_of, self.law)

    def generations(self, cells: Mapping[T, int]) -> Iterator[Mapping[T, int]]:
        """For ever, from `cells` themselves."""
        while True:
            yield cells
            cells = self.step(cells)

    def phases(self, cells: Mapping[T, int], count: int) -> list[Mapping[T, int]]:
        return list(islice(self.generations(cells), count))

    def moved(self, cells: Mapping[T, Value], shift: Cell) -> Mapping[T, Value]:
        return cells

    def place_of(self, tiles: Iterable[T]) -> Cell:
        """The lattice cell of the first."""
        return 0, 0

    def anchored(self, cells: Mapping[T, Value]) -> frozenset[tuple[T, Value]]:
        """What is the same wherever the cells are moved to."""
        i, j = self.place_of(cells)
        return frozenset(self.moved(cells, (-i, -j)).items())

    def lay(self, cells: Mapping[T, int]) -> None:
        self._board.clear()
        self._board.set_cells(cells)

    def run(self, generations: int) -> list[int]:
        """Runs on what was laid, and gives the population after each step."""
        board, counts = self._board, []
        for _ in range(generations):
            board.step()
            counts.append(board.population)
        return counts

    def trail(self, generations: int) -> dict[T, Ends]:
        """Runs on what was laid."""
        first = last = self.space.own(self._board.cells())
        trail = set(first)
        for _ in range(generations):
            self._board.step()
            trail.update(last := self.space.own(self._board.cells()))
        return {tile: (first.get(tile, 0), last.get(tile, 0)) for tile in trail}

    def populations(self, cells: Mapping[T, int]) -> Iterator[int]:
        """From generation 0 on."""
        self.lay(cells)
        yield len(cells)
        while True:
            yield from self.run(self.stride)

    def after(self, cells: Mapping[T, int], generations: int) -> Work[Mapping[T, int]]:
        self.lay(cells)
        for done in range(0, generations, _LONGEST_STRIDE):
            self._board.step(min(_LONGEST_STRIDE, generations - done))
            yield
        return self.space.own(self._board.cells())

    def rhythm(self, cells: Mapping[T, int], least: int, most: int) -> Work[Rhythm | None]:
        """The first that shows, in a run of between `least` and `most` generations."""
        counts, look = [], least
        for generation, count in enumerate(islice(self.populations(cells), most + 1)):
            counts.append(count)
            if generation in (look, most) or not 0 < count <= len(cells) + CROWD:
                if (rhythm := (yield from cross_rhythm(counts))) or generation != look:
                    return rhythm
                look += look // 2
            yield
        return None

    @cached_property
    def _board(self) -> Board:
        return self.board()


class PlaneSandbox(Sandbox[Tile]):
    """The plane of a periodic tiling, where an object can come back in another place."""

    tiling: Tiling

    def __init__(
        self,
        tiling: Tiling,
        rule: AnyRule,
        neighbours: str = "corner",
        reading: str = "absolute",
        resolver: Resolver = DEFAULT,
    ) -> None:
        automaton = Automaton(space_on(tiling), rule.bare(), neighbours, reading)
        super().__init__(automaton.space.need_lattice(), automaton, resolver)
        self.tiling, self._balls = tiling, dict[tuple[int, int], list[Tile]]()

    @cached_property
    def adjacency(self) -> tuple[tuple[Tile, ...], ...]:
        return tuple(map(tuple, self.automaton.adjacency(self.space)))

    @cached_property
    def links(self) -> tuple[frozenset[Tile], ...]:
        """For each slot, the tiles that it reads and those that read it."""
        links = [set(row) for row in self.adjacency]
        for slot, row in enumerate(self.adjacency):
            for i, j, other in row:
                links[other].add((-i, -j, slot))
        return tuple(map(frozenset, links))

    @cached_property
    def degrees(self) -> list[int]:
        return list(map(len, self.adjacency))

    @property
    def turns(self) -> Sequence[Isometry]:
        """The tiling's symmetries, if the rule is known to share them. Otherwise the identity."""
        return symmetries(self.tiling)[: None if self.rule.is_isotropic else 1]

    @cached_property
    def slot_rules(self) -> list[BirthAndSurvival]:
        """Empty, unless the rule has two states and only counts."""
        if self.rule.states > 2 or not (counting := self.rule.counting):
            return []
        kinds = list(zip(self.tiling.sides, self.degrees, strict=True))
        return counting.counts(kinds, self.reading)

    def neighbours_of(self, tile: Tile) -> list[Tile]:
        i, j, slot = tile
        return [(i + di, j + dj, other) for di, dj, other in self.adjacency[slot]]

    def ball(self, tile: Tile, steps: int) -> list[Tile]:
        i, j, slot = tile
        if (slot, steps) not in self._balls:
            self._balls[slot, steps] = list(super().ball((0, 0, slot), steps))
        return [(i + di, j + dj, other) for di, dj, other in self._balls[slot, steps]]

    def first_like(self, tile: Tile) -> Tile:
        return 0, 0, tile[2]

    def step(self, cells: States) -> dict[Tile, int]:
        if not (rules := self.slot_rules):
            return super().step(cells)
        live = reference.step(set(cells), self.neighbours_of, lambda tile: rules[tile[2]])
        return dict.fromkeys(live, 1)

    def moved(self, cells: Mapping[Tile, Value], shift: Cell) -> Mapping[Tile, Value]:
        return translated(cells, shift)

    def place_of(self, tiles: Iterable[Tile]) -> Cell:
        return min(tiles)[:2]


def plane_under(board: Board) -> PlaneSandbox:
    tiling = board.space.need_lattice().tiling
    return PlaneSandbox(tiling, board.rule, board.neighbours, board.reading, board.resolver)


def sandbox_for(board: Board) -> Sandbox[TileName]:
    """The plane under a periodic board, and any other as it is."""
    if not board.space.has_shapes:
        raise TilingError("A graph's tiles have no shapes or places, so it has no objects.")
    if board.space.lattice:
        sandbox = cast(Sandbox[TileName], plane_under(board))
    else:
        automaton = Automaton(board.space, board.rule.bare(), board.neighbours, board.reading)
        sandbox = Sandbox(board.space, automaton, board.resolver)
    sandbox.check()
    return sandbox

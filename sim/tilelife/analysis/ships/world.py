"""A tiling under a two-state rule, stepped by the reference engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tilelife.engine import reference
from tilelife.engine.automaton import Automaton
from tilelife.errors import RuleError
from tilelife.rules import AnyRule, parse_rule
from tilelife.rules.counting.rule import CountingRule
from tilelife.rules.counting.transition import BirthAndSurvival
from tilelife.spaces.grounds import space_on
from tilelife.spaces.surfaces.gluing import surface
from tilelife.tilings import Tile, Tiling
from tilelife.tilings.mesh import Adjacency

Tiles = frozenset[Tile]
Shift = tuple[int, int]


@dataclass(frozen=True)
class World:
    tiling: Tiling
    rule: AnyRule
    neighbours: str = "corner"
    reading: str = "absolute"

    @cached_property
    def adjacency(self) -> Adjacency:
        return tuple(map(tuple, self.automaton.adjacency(surface(self.tiling))))

    @cached_property
    def degrees(self) -> list[int]:
        return [len(tiles) for tiles in self.adjacency]

    @cached_property
    def slot_rules(self) -> tuple[BirthAndSurvival, ...]:
        kinds = list(zip(self.tiling.sides, self.degrees, strict=True))
        return tuple(
            self.rule.need_counts(f"{self.rule} has no counts.").counts(kinds, self.reading)
        )

    @cached_property
    def automaton(self) -> Automaton:
        return Automaton(space_on(self.tiling), self.rule, self.neighbours, self.reading)

    def check_searchable(self) -> None:
        if self.rule.states > 2:
            raise RuleError(
                f"The search takes two-state rules, and {self.rule} has {self.rule.states} states."
            )
        if self.automaton.is_spontaneous:
            raise RuleError(f"{self.rule} fills the empty plane at once, so no ship can fly in it.")

    def neighbours_of(self, tile: Tile) -> list[Tile]:
        i, j, slot = tile
        return [(i + di, j + dj, other) for di, dj, other in self.adjacency[slot]]

    def step(self, cells: Tiles) -> Tiles:
        if self.rule.needs_rings:
            laws = [self.automaton.transitions[kind] for kind in self.automaton.kinds]
            near, live = cells.union(*map(self.neighbours_of, cells)), dict.fromkeys(cells, 1)
            return frozenset(
                reference.step_states(live, near, self.neighbours_of, lambda tile: laws[tile[2]])
            )
        rules = self.slot_rules
        return frozenset(
            reference.step(set(cells), self.neighbours_of, lambda tile: rules[tile[2]])
        )


def counting_rule(rule: AnyRule | str) -> CountingRule:
    read = parse_rule(rule) if isinstance(rule, str) else rule
    return read.need_counts(f"The search takes rules of birth and survival, not {read}.")


def searchable_rule(rule: AnyRule | str) -> AnyRule:
    read = parse_rule(rule) if isinstance(rule, str) else rule
    return read if read.needs_rings else counting_rule(read)


def shifted(cells: Iterable[Tile], di: int, dj: int) -> Tiles:
    return frozenset([(i + di, j + dj, slot) for i, j, slot in cells])


def at_origin(cells: Tiles) -> Tiles:
    """The cells, moved so that the first of them is in lattice cell (0, 0)."""
    i, j, _ = min(cells)
    return shifted(cells, -i, -j)

"""A rule on a space: all that an engine is asked to run."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import cast

from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.spaces.space import Space, T, TileName


@dataclass(frozen=True)
class Automaton:
    space: Space[TileName]
    rule: AnyRule
    neighbours: str
    reading: str
    hides_background: bool = False
    """Whether a closed board is to hold the tiles that differ from it, as an open one must."""

    def __post_init__(self) -> None:
        self.rule.check_board(self.space, self.neighbours)

    def __reduce__(self) -> tuple[object, ...]:
        """Without what it has worked out, which holds functions."""
        parts = self.space, self.rule, self.neighbours, self.reading, self.hides_background
        return Automaton, parts

    def __deepcopy__(self, memo: object) -> "Automaton":
        """Nothing in it changes, and a graph's nodes must stay the objects that they are."""
        return self

    @property
    def kinds(self) -> Sequence[TileKind]:
        """Of each of the cover's slots, or tiles."""
        if self.rule.needs_rings:
            return self.space.rings(self.neighbours).kinds
        return self.space.kinds(self.neighbours, self.rule.reach)

    @cached_property
    def transitions(self) -> dict[TileKind, Transition]:
        return self.rule.transitions(sorted(set(self.kinds)), self.reading)

    def _fates_amid(self, state: int) -> set[int]:
        """What becomes of each kind of tile, if it and all its neighbours are in one state."""
        return {
            each.next_state(state, [state] * (len(self.rule.offsets) or kind[1]))
            for kind, each in self.transitions.items()
        }

    @cached_property
    def is_spontaneous(self) -> bool:
        """Whether any tile is born from nothing, as under B0."""
        return any(self._fates_amid(0))

    @cached_property
    def background(self) -> tuple[int, ...]:
        """The states that a hidden background takes in turn: (1,), (0, 1), or none if none is.

        As in Golly, one that can stay alive is alive from the start.
        """
        space, rule = self.space, self.rule
        is_wanted = not space.is_closed or (self.hides_background and space.lattice)
        is_possible = rule.may_hide_background and space.foresees_kinds(rule.reach)
        if not (is_wanted and is_possible and rule.states == 2 and self.is_spontaneous):
            return ()
        if self._fates_amid(1) == {1}:
            return (1,)
        return (0, 1) if (self._fates_amid(0), self._fates_amid(1)) == ({1}, {0}) else ()

    def seen_at(self, *generations: int) -> "Automaton":
        """What the tiles that the board holds obey in these generations, one after the other."""
        if not (states := self.background):
            return self
        from tilelife.rules.relative import Phase, RelativeRule

        phases = (Phase(*(states[n % len(states)] for n in (now, now + 1))) for now in generations)
        return replace(self, rule=RelativeRule(self.rule, *phases))

    @cached_property
    def neighbours_of(self) -> Callable[[TileName], list[TileName]]:
        """A function that gives them in the order that the tile's transition takes."""
        if self.rule.offsets:
            return self._at_offsets
        if self.rule.needs_rings:
            return lambda tile: self._ring_about(tile)[1]
        return self.space.neighbourhood(self.neighbours, self.rule.reach)

    def neighbours_in(self, space: Space[T]) -> Callable[[T], list[T]]:
        """The same, for code that knows how `space` names its tiles."""
        return cast(Callable[[T], list[T]], self.neighbours_of)

    def adjacency(self, space: Space[T]) -> Sequence[Sequence[T]]:
        """The same for each of the cover's slots, or tiles. `space` says how tiles are named."""
        found: Sequence[Sized]
        if self.rule.offsets:
            found = space.need_lattice().at_offsets(self.rule.offsets)
        elif self.rule.needs_rings:
            found = space.rings(self.neighbours).neighbours
        else:
            found = space.cover.adjacency(self.neighbours, self.rule.reach)
        return cast(Sequence[Sequence[T]], found)

    def _at_offsets(self, tile: TileName) -> list[TileName]:
        assert isinstance(tile, tuple)
        return [self.space.canonical((tile[0] + i, tile[1] + j, 0)) for i, j in self.rule.offsets]

    @cached_property
    def _ring_about(self) -> Callable[[TileName], tuple[TileKind, list[TileName]]]:
        """Engines ask for a tile's neighbours and then for its transition. One walk serves both."""
        return lru_cache(1)(lambda tile: self.space.ring_about(tile, self.neighbours))

    def transition_of(self, tile: TileName) -> Transition:
        return self.transition_for(tile, len(self.neighbours_of(tile)))

    def transition_for(self, tile: TileName, degree: int) -> Transition:
        kind, known = (self.space.sides_of(tile), degree), self.transitions
        if self.rule.needs_rings:
            kind = self._ring_about(tile)[0]
        # At a long range, an endless tiling may come upon a kind that it had not foreseen.
        if kind not in known:
            known = self.rule.transitions([*known, kind], self.reading)
        return known[kind]

"""A rule on a space: all that an engine is asked to run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import cast

from tilelife.engine.offsets import check_table, neighbours_for
from tilelife.errors import RuleError
from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.spaces.space import Space, TileName
from tilelife.tilings.names import usual_id


@dataclass(frozen=True)
class Automaton:
    space: Space[TileName]
    rule: AnyRule
    neighbours: str
    reading: str
    hides_background: bool = False
    """Whether a closed board is to hold the tiles that differ from it, as an open one must."""

    def __post_init__(self) -> None:
        rule, id = self.rule, self.space.tiling.id
        if rule.table:
            check_table(rule.table, self.space, self.neighbours)
        if rule.bare().tiling not in (None, usual_id(id)):
            raise RuleError(f"This rule is for the tiling {rule.tiling} alone, not {id}.")
        if rule.bare().neighbours not in (None, self.neighbours):
            raise RuleError(f"This rule needs neighbours by {rule.neighbours}.")
        if (rule.tiling or rule.grid) and not self.space.lattice:
            raise RuleError(f"This rule names a grid of its own: on {id} use {rule.bare()}.")
        if rule.tiling not in (None, usual_id(id)):
            raise RuleError(
                f"{rule} is a rule for the tiling {rule.tiling}, not {id}. "
                f"To run its counts here, write {rule.bare()}"
            )
        if rule.neighbours not in (None, self.neighbours):
            raise RuleError(
                f"{rule} counts neighbours by {rule.neighbours}, not by {self.neighbours}. "
                f"To run its counts that way, write {rule.bare()}"
            )

        seam = self.space.lattice if self.space.sheets > 1 else None
        if seam and not rule.is_its_mirror_image(seam.frame.vector(1, 0)):
            raise RuleError(
                "This rule is not its own mirror image, so it cannot run across a flipped seam: "
                "whatever crossed would come back under another rule. Use a torus or a cylinder."
            )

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
        table = self.rule.table
        return {
            each.next_state(state, [state] * (len(table.offsets) if table else kind[1]))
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
        # At longer ranges, an endless plane's kinds of tile are not all known beforehand.
        is_known = rule.reach == 1 or not space.endless_plane
        if not (is_wanted and is_known and rule.states == 2 and self.is_spontaneous) or rule.table:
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
        if table := self.rule.table:
            around = neighbours_for(table, self.space.need_lattice())
            return cast(Callable[[TileName], list[TileName]], around)
        if self.rule.needs_rings:
            return lambda tile: self._ring_about(tile)[1]
        return self.space.neighbourhood(self.neighbours, self.rule.reach)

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

"""A rule of counts plus exceptions, and its one spelling."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tilelife.errors import RuleError
from tilelife.messages import Message, verbatim
from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.rules.arrangements.classes import (
    HEXAGON_RING,
    SQUARE_RING,
    named,
    shape_of,
    splits_on,
)
from tilelife.rules.arrangements.half import Half
from tilelife.rules.arrangements.letters import TILES
from tilelife.rules.arrangements.map_text import map_spelling
from tilelife.rules.arrangements.transition import ArrangementTransition
from tilelife.rules.counting.rule import LARGEST_LIKELY_COUNT, CountingRule, grid_letter, last_comma
from tilelife.rules.grids import Grid
from tilelife.rules.rings import Ring, ring_of, whole_shapes
from tilelife.tilings.names import HEXAGONAL, SQUARE

# The ring of each board that Golly has.
GOLLY_RINGS = {
    (SQUARE, "corner"): SQUARE_RING,
    (SQUARE, "edge"): "eeee",
    (HEXAGONAL, "corner"): HEXAGON_RING,
    (HEXAGONAL, "edge"): HEXAGON_RING,
}


@dataclass(frozen=True)
class ArrangementRule(AnyRule):
    """With a `home`, it is spelled in letters, and is for boards where every tile has that ring."""

    birth: Half
    survival: Half
    states: int = 2
    home: str | None = None
    tiling: str | None = None
    neighbours: str | None = None
    grid: Grid | None = None

    needs_rings = is_isotropic = True
    soup_states = 1

    @property
    def halves(self) -> tuple[Half, Half]:
        return self.birth, self.survival

    @property
    def arranged(self) -> Self:
        return self

    @property
    def home_tiling(self) -> str | None:
        return {SQUARE_RING: SQUARE, HEXAGON_RING: HEXAGONAL}.get(self.home or "")

    def bare(self) -> Self:
        return replace(self, tiling=None, neighbours=None, grid=None)

    def plainest(self) -> "ArrangementRule | CountingRule":
        """Its canonical form, which is a counting rule if nothing but counts is left."""
        birth, survival = (it.lettered(self.home) if self.home else it for it in self.halves)
        if any(half.exceptions or half.odd_splits for half in (birth, survival)):
            return replace(self, birth=birth, survival=survival)
        board = self.tiling, self.neighbours, self.grid
        return CountingRule(birth.counts, survival.counts, {}, self.states, 1, *board)

    def tidied(self, shapes: Collection[str]) -> "ArrangementRule | CountingRule":
        """The one form of all that act alike on rings of these shapes: Hensel's on squares."""
        if len(shapes) == 1 and min(shapes) in TILES:
            return replace(self, home=min(shapes)).plainest()
        birth, survival = (half.tidied(shapes) for half in self.halves)
        return replace(self, birth=birth, survival=survival, home=None).plainest()

    def transition(self, ring: Ring) -> ArrangementTransition:
        shape = ring.is_whole and ring.shape
        birth, survival = (
            Half(splits, frozenset(name for name in exceptions if shape_of(name) == shape))
            for splits, exceptions in self.halves
        )
        return ArrangementTransition(ring, (birth, survival), self.states, shape == self.home)

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        if reading not in self.readings:
            raise RuleError(
                "{rule} looks at where the neighbours are: it can't be {reading}.", self, reading
            )
        if self.home and whole_shapes(kinds) != {self.home}:
            anywhere = str(replace(self.bare(), home=None))
            advice = "Name each class in brackets to run a rule on any tiling"
            if len(anywhere) < 60:
                advice = Message("{advice}, as in {rule!s}", advice, anywhere)
            raise RuleError(
                "The letters in {rule} are for {tiles}, and the tiles here have other "
                "rings of neighbours. {advice}.",
                self,
                TILES[self.home],
                advice,
            )
        count, *others = self.survival.terms(None) or [0]
        most = max(LARGEST_LIKELY_COUNT, *(degree for _, degree in kinds))
        if not others and count > most and self._written[1] == f"{count},":
            raise last_comma(self, count)
        return {kind: self.transition(ring_of(kind)) for kind in kinds}

    def warnings(self, kinds: Collection[TileKind]) -> list[str]:
        birth, survival = (frozenset(half.terms(None)) for half in self.halves)
        words, shapes = {ring_of(kind).word for kind in kinds}, whole_shapes(kinds)
        absent = [
            f"{count}({edges}e)"
            for count, edges in sorted(self.birth.odd_splits | self.survival.odd_splits)
            if all((count, edges) not in splits_on(word, count) for word in words)
        ]
        names = sorted(self.birth.exceptions | self.survival.exceptions)
        absent += [name for name in names if shape_of(name) not in shapes]
        more = len(absent) - 1
        return CountingRule(birth, survival).warnings(kinds) + [
            Message(
                "No tile here has the ring for the rule's {cases}, which can never apply.",
                Message("{case!s} and {count} more", case, more) if more else verbatim(case),
            )
            for case in absent[:1]
        ]

    def fitted(self, tiling: str, kinds: Collection[TileKind]) -> AnyRule:
        """Letters that cannot run leave what they say of counts, by edge and by corner."""
        if not self.home or whole_shapes(kinds) == {self.home}:
            return self
        birth, survival = (Half(half.tidied([self.home]).splits) for half in self.halves)
        return ArrangementRule(birth, survival, self.states).plainest()

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        word = GOLLY_RINGS.get((tiling, neighbours))
        if not word or self.home not in (None, word):
            return None
        rule = replace(self.bare(), grid=grid).tidied([word])
        if isinstance(rule, CountingRule):
            return rule.for_golly(tiling, neighbours, kind, grid)
        # Golly reads the hexagonal letters only as a MAP.
        if word != SQUARE_RING:
            return map_spelling(word, rule.transition(Ring(word)), grid)
        birth, survival = rule._written
        return f"{survival}/{birth}/{rule.states}{grid or ''}" if rule.states > 2 else str(rule)

    @cached_property
    def _written(self) -> list[str]:
        halves = [half.terms(self.home) for half in self.halves]
        if max(count for terms in halves for count in terms) <= 9:
            return ["".join(f"{n}{after}" for n, after in terms.items()) for terms in halves]
        # Some comma must show that counts are not single digits.
        is_plain = any(len(terms) > 1 for terms in halves)
        return [
            ",".join(f"{n}{after}" for n, after in terms.items())
            + "," * (len(terms) == 1 and max(terms) > (LARGEST_LIKELY_COUNT if is_plain else 9))
            for terms in halves
        ]

    def __str__(self) -> str:
        birth, survival = self._written
        states = f"/C{self.states}" if self.states > 2 else ""
        return f"B{birth}/S{survival}{states}{grid_letter(self)}{self.grid or ''}"


def rule_of_classes(
    birth: Iterable[str], survival: Iterable[str], shapes: Collection[str], states: int = 2
) -> AnyRule:
    """The rule under which just these classes give life, on rings of these shapes."""
    born, kept = (Half(exceptions=frozenset(map(named, names))) for names in (birth, survival))
    return ArrangementRule(born, kept, states).tidied(shapes)

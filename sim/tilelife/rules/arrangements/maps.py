"""Golly's MAP rules: a bit for every neighbourhood, in Base64. Directions may matter."""

import re
from base64 import b64decode
from collections.abc import Collection
from dataclasses import dataclass, replace
from math import atan2, tau
from typing import Self

from tilelife.circuits.gates import Wire
from tilelife.circuits.logic import formula_for, wire_up
from tilelife.circuits.wiring import Wiring
from tilelife.errors import RuleError
from tilelife.rules.any_rule import AnyRule, TileKind, Transition
from tilelife.rules.arrangements.classes import HEXAGON_RING, SQUARE_RING, members
from tilelife.rules.arrangements.half import Half
from tilelife.rules.arrangements.map_text import map_rows, map_spelling
from tilelife.rules.arrangements.rule import GOLLY_RINGS, ArrangementRule
from tilelife.rules.arrangements.transition import PlacesTransition
from tilelife.rules.counting.spellings import finished, read_states
from tilelife.rules.grids import Grid
from tilelife.rules.rings import Ring, whole_shapes
from tilelife.rules.scanner import Scanner
from tilelife.tilings.geometry import Point
from tilelife.tilings.names import HEXAGONAL, SQUARE

_BOARDS = {
    SQUARE_RING: (SQUARE, "corner"),
    HEXAGON_RING: (HEXAGONAL, None),
    "eeee": (SQUARE, "edge"),
}
_RINGS = {86: SQUARE_RING, 22: HEXAGON_RING, 6: "eeee"}
_MAP = (
    r"(?i:map)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})(==)?(?=/[CcGg]?\d+(:|$)|:|$)"
)


@dataclass(frozen=True)
class MapRule(AnyRule, PlacesTransition):
    """Bit `2 * live + is_alive` of `fates` says whether a tile lives. It is its own transition."""

    word: str
    fates: int
    states: int = 2
    tiling: str | None = None
    neighbours: str | None = None
    grid: Grid | None = None

    needs_rings = True
    soup_states = 1

    def lives(self, is_alive: bool, live: int) -> bool:
        return bool(self.fates >> 2 * live + is_alive & 1)

    def wire_lives(self, tile: Wiring) -> Wire:
        size = len(self.word)
        formula = formula_for(self.fates, self.fates ^ (1 << (2 << size)) - 1, size + 1)
        live = [tile.neighbour_is_in(1, place) for place in range(size)]
        return wire_up(tile.gates, formula, [tile.is_in(1), *live])

    def reason(self, is_alive: bool, live: int) -> str:
        rows = map_rows(self.word, self.states > 2)
        return f", entry {rows.index(2 * live + is_alive)} of the map"

    def bare(self) -> Self:
        """Its length still says which board it is for."""
        return replace(self, grid=None)

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        if reading not in self.readings:
            raise RuleError(
                "A MAP rule looks at where the neighbours are: it can't be {reading}.", reading
            )
        return dict.fromkeys(kinds, self)

    def is_its_mirror_image(self, axis: Point) -> bool:
        size = len(self.word)
        across = round(2 * atan2(axis[1], axis[0]) / tau * size)
        return all(
            self.lives(is_alive, live) == self.lives(is_alive, image)
            for live in range(1 << size)
            for image in [sum(1 << (across - k) % size for k in range(size) if live >> k & 1)]
            for is_alive in (False, True)
        )

    def fitted(self, tiling: str, kinds: Collection[TileKind]) -> AnyRule:
        shapes = whole_shapes(kinds)
        if (tiling, shapes) == (self.tiling, {self.word}):
            return self
        return self._by_class().tidied([self.word]).fitted(tiling, kinds)

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        is_gollys = GOLLY_RINGS.get((tiling, neighbours)) == self.word
        return str(replace(self, grid=grid)) if is_gollys else None

    def plainest(self) -> AnyRule:
        """A map that is the same in every direction has a shorter spelling."""
        rule = replace(self._by_class(), grid=self.grid)
        if self.word != SQUARE_RING:
            rule = replace(rule, tiling=self.tiling, neighbours=self.neighbours)
        same = map_spelling(self.word, rule.transition(Ring(self.word)), self.grid)
        return rule.tidied([self.word]) if same == str(self) else self

    def _by_class(self) -> ArrangementRule:
        """Each class goes the way of most of its members."""

        def half(is_alive: bool) -> Half:
            def lives(name: str) -> bool:
                votes = [self.lives(is_alive, live) for live in members(self.word, name)]
                return 2 * sum(votes) > len(votes)

            return Half.where(self.word, lives)

        return ArrangementRule(half(False), half(True), self.states)

    def __str__(self) -> str:
        return map_spelling(self.word, self, self.grid)


def read(text: str) -> AnyRule:
    scanner = Scanner(text.strip()[:1000])
    # A link that was typed, and not copied, has spaces for plus signs.
    if not re.match(_MAP, scanner.rest) and re.match(
        _MAP, plussed := text.strip().replace(" ", "+")
    ):
        scanner = Scanner(plussed[:1000])
    if not (found := re.match(_MAP, scanner.rest)):
        scanner.take("map")
        start, length = scanner.at, len(scanner.take("[a-z0-9+/]*"))
        if scanner.sees("[^=:]"):
            raise scanner.error("{character!r} is not a Base64 character", scanner.rest[0])
        raise scanner.error(
            "a MAP has 86 characters, 22 on hexagons or 6 by edge, and this has {count}",
            length,
            at=start,
        )
    scanner.at = found.end()
    gives_states = bool(scanner.take("/[cg]?"))
    states = read_states(scanner) if gives_states else 2
    word, data = _RINGS[len(found[1])], b64decode(found[1] + "==")
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
    fates = sum(
        int(bit) << row for bit, row in zip(bits, map_rows(word, gives_states), strict=True)
    )
    return finished(scanner, MapRule(word, fates, states, *_BOARDS[word])).plainest()

"""A counting rule: what each reading makes of it, and its spellings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import index
from typing import Self

from tilelife.errors import RuleError
from tilelife.messages import Message, joined
from tilelife.rules.any_rule import READINGS, AnyRule, TileKind, Transition
from tilelife.rules.counting.transition import (
    BirthAndSurvival,
    CountingTransition,
    Counts,
    normalized_count,
)
from tilelife.rules.grids import Grid
from tilelife.tilings.names import HEXAGONAL, SQUARE, TRIANGULAR

# Golly's and LifeViewer's last letters: the tiling, the neighbourhood and its size.
GRID_LETTERS = {
    "H": (HEXAGONAL, None, 6),
    "V": (SQUARE, "edge", 4),
    "L": (TRIANGULAR, "corner", 12),
    "LE": (TRIANGULAR, "edge", 3),
}
TRIANGULAR_DIGITS = "0123456789xyz"

# No tile of a uniform tiling or its dual touches more, so a lone "23" is probably 2 and 3.
LARGEST_LIKELY_COUNT = 21


@dataclass(frozen=True)
class CountingRule(AnyRule):
    """When a tile is born and when it survives. Counts never include the tile itself.

    With more than two states, a live tile that does not survive ages through the others before
    it is empty again.
    """

    birth: Counts = frozenset()
    survival: Counts = frozenset()
    per_shape: Mapping[int, BirthAndSurvival] = field(default_factory=dict, hash=False)
    states: int = 2
    reach: int = 1
    tiling: str | None = None
    neighbours: str | None = None
    grid: Grid | None = None
    is_spelled_with_range: bool = field(default=False, compare=False, repr=False)
    """Golly then runs it as Larger than Life, even at range 1."""

    is_isotropic = True
    soup_states = 1

    def __post_init__(self) -> None:
        """Counts may come as NumPy's integers, which would overflow in a truth table."""

        def exact(part: BirthAndSurvival) -> BirthAndSurvival:
            return frozenset(map(index, part[0])), frozenset(map(index, part[1]))

        birth, survival = exact((self.birth, self.survival))
        parts = {index(sides): exact(part) for sides, part in self.per_shape.items()}
        vars(self).update(birth=birth, survival=survival, per_shape=parts)
        vars(self).update(states=index(self.states), reach=index(self.reach))

    def bare(self) -> Self:
        return replace(self, tiling=None, neighbours=None, grid=None)

    @property
    def readings(self) -> tuple[str, ...]:
        return ("per-shape",) if self.per_shape else READINGS

    @property
    def counting(self) -> Self:
        return self

    def need_counts(self, refusal: str, most_states: int = 256) -> Self:
        if self.states > most_states:
            raise RuleError(refusal)
        return self

    def part(self, sides: int) -> BirthAndSurvival:
        return self.per_shape.get(sides, (self.birth, self.survival))

    def counts(self, kinds: Sequence[TileKind], reading: str) -> list[BirthAndSurvival]:
        """For each kind, the true counts of live neighbours at which it is born, and survives."""
        self._check(reading, {sides for sides, _ in kinds})
        largest = max((degree for _, degree in kinds), default=0)

        def read(sides: int, degree: int) -> BirthAndSurvival:
            birth, survival = self.part(sides)
            asked: Sequence[int] = range(degree + 1)
            if reading == "normalized":
                asked = [normalized_count(count, degree, largest) for count in asked]
            return (
                frozenset(count for count, read in enumerate(asked) if read in birth),
                frozenset(count for count, read in enumerate(asked) if read in survival),
            )

        by_kind = {kind: read(*kind) for kind in set(kinds)}
        return [by_kind[kind] for kind in kinds]

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        largest = max((degree for _, degree in kinds), default=0)
        count, *others = self.survival or [0]
        # B3/S23, means twenty-three, but far more often it is Life copied out of a sentence.
        is_doubtful = not others and count > max(largest, LARGEST_LIKELY_COUNT)
        if is_doubtful and str(self.bare()).endswith(f"S{count},"):
            raise last_comma(self, count)
        scale = largest if reading == "normalized" else None
        parts = zip(kinds, self.counts(list(kinds), reading), strict=True)
        return {kind: CountingTransition(*part, self.states, scale) for kind, part in parts}

    def warnings(self, kinds: Collection[TileKind]) -> list[str]:
        """One for each part that asks for more neighbours than any tile has."""
        warnings: list[str] = []
        shapes = {sides for sides, _ in kinds}
        for shape in sorted(shapes & self.per_shape.keys()) if self.per_shape else [0]:
            birth, survival = self.part(shape)
            most = max((degree for sides, degree in kinds if shape in (0, sides)), default=0)
            # A long-range span often overshoots, to mean "or more".
            asked = birth | survival
            if self.reach > 1:
                asked = frozenset(first for half in (birth, survival) for first, _ in runs_of(half))
            if beyond := frozenset(count for count in asked if count > most):
                tile, sides = ("tile with {sides} sides", [shape]) if shape else ("tile", [])
                doubt = f"No {tile} here has more than {{most}} neighbours, "
                doubt += "so the rule's {counts!s} can never apply."
                warnings.append(Message(doubt, *sides, most, spans_of(beyond)))
        return warnings

    def adapted(self, sides: Collection[int], reading: str) -> Self:
        """The first part stands in for one that is missing, or under another reading for all."""
        if not self.per_shape:
            return self
        first = self.per_shape[min(self.per_shape)]
        if reading != "per-shape":
            return replace(self, birth=first[0], survival=first[1], per_shape={})
        return replace(self, per_shape={n: self.per_shape.get(n, first) for n in set(sides)})

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        ((birth, survival),) = self.counts([kind], self.readings[0])
        if self.reach > 1 and (tiling == TRIANGULAR or (grid and not grid.suits_range(self.reach))):
            return None
        rule = CountingRule(birth, survival, states=self.states, reach=self.reach, grid=grid)
        if tiling == HEXAGONAL:
            rule = replace(rule, tiling=HEXAGONAL)
        elif (tiling, neighbours) != (SQUARE, "corner"):
            rule = replace(rule, tiling=tiling if self.reach == 1 else None, neighbours=neighbours)
        return _golly_spelling(rule)

    def _check(self, reading: str, sides: set[int]) -> None:
        if reading not in READINGS:
            raise RuleError(
                "Unknown reading {text!r}: choose from {choices!s}.", reading, ", ".join(READINGS)
            )
        if reading not in self.readings:
            raise RuleError(
                "{rule} has a part for each shape, so it needs the per-shape reading, not "
                "{reading}.",
                self,
                reading,
            )
        if self.per_shape and (missing := sorted(sides - set(self.per_shape))):
            raise RuleError(
                "{rule} has no part for tiles with {sides} sides: add one, such as {example!r}.",
                self,
                joined(list(map(str, missing)), "{first} or {last}"),
                f";{missing[0]}:B3/S23",
            )

    def __str__(self) -> str:
        parts = [f"{n}:{self._spell(*counts)}" for n, counts in sorted(self.per_shape.items())]
        return (";".join(parts) or self._spell(self.birth, self.survival)) + str(self.grid or "")

    def _spell(self, birth: Counts, survival: Counts) -> str:
        if self.reach > 1:
            shape = ",NH" if self.tiling else ",NN" if self.neighbours == "edge" else ""
            return f"R{self.reach},C{self.states},S{spans_of(survival)},B{spans_of(birth)}{shape}"
        if self.tiling == TRIANGULAR or max(birth | survival, default=0) <= 9:
            halves = [
                "".join(TRIANGULAR_DIGITS[count] for count in sorted(counts))
                for counts in (birth, survival)
            ]
        else:
            halves = [_with_commas(birth, survival), _with_commas(survival, birth)]
        states = f"/C{self.states}" if self.states > 2 else ""
        return f"B{halves[0]}/S{halves[1]}{states}{grid_letter(self)}"


def last_comma(rule: AnyRule, count: int) -> RuleError:
    return RuleError(
        "The last comma in {rule!r} makes {count} one count, and no tile here has so many "
        "neighbours. Remove the comma to count each digit.",
        str(rule.bare()),
        count,
    )


def grid_letter(rule: AnyRule) -> str:
    """H, V, L or LE, or nothing for a rule that names no tiling."""
    board = rule.tiling, rule.neighbours
    return next((letter for letter, implied in GRID_LETTERS.items() if implied[:2] == board), "")


def _golly_spelling(rule: CountingRule) -> str:
    """Golly 3 knows only the older spellings of Generations and Larger than Life."""
    grid = str(rule.grid or "")
    spans = [runs_of(rule.survival), runs_of(rule.birth)]
    if rule.reach > 1 and not rule.tiling and [len(runs) for runs in spans] == [1, 1]:
        survival, birth = (f"{first}..{last}" for ((first, last),) in spans)
        states = rule.states if rule.states > 2 else 0
        shape = "N" if rule.neighbours == "edge" else "M"
        return f"R{rule.reach},C{states},M0,S{survival},B{birth},N{shape}{grid}"
    if rule.reach == 1 and rule.states > 2 and rule.tiling != TRIANGULAR:
        survival, birth = ("".join(map(str, sorted(c))) for c in (rule.survival, rule.birth))
        return f"{survival}/{birth}/{rule.states}{grid_letter(rule)}{grid}"
    return str(rule)


def _with_commas(counts: Counts, other_half: Counts) -> str:
    text = ",".join(map(str, sorted(counts)))
    # Without a comma after it, a lone 12 could be read as 1 and 2.
    is_lone = len(counts) == 1 and max(counts) > 9
    if is_lone and (len(other_half) < 2 or max(counts) > LARGEST_LIKELY_COUNT):
        return text + ","
    return text


def runs_of(counts: Counts) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive counts."""
    firsts = sorted(count for count in counts if count - 1 not in counts)
    lasts = sorted(count for count in counts if count + 1 not in counts)
    return list(zip(firsts, lasts, strict=True))


def spans_of(counts: Counts) -> str:
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in runs_of(counts))

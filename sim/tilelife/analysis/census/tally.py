"""The objects of many boards, added up, and the words for them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tilelife.analysis.census.taking import Ash
from tilelife.analysis.census.travellers import TRAVELLER
from tilelife.analysis.objects import ObjectType, nickname
from tilelife.patterns import Pattern
from tilelife.patterns.object_names import full_name, usual_name
from tilelife.spaces.patches.rim import RIM_NOTE
from tilelife.tilings.geometry import Cell

_SOUPS_ON_RIM = "Soups reached the rim of the patch, so the whole tiling may not have these counts."


class Entry(NamedTuple):
    """`specimen` is the first of the smallest that were seen, and `seed` is its soup's."""

    specimen: ObjectType
    number: int
    seed: int | None


@dataclass(frozen=True)
class CountedObject:
    """`full_name` also says the rule and the tiling, and `tiles` is the least population."""

    name: str
    full_name: str
    nickname: str | None
    kind: str
    period: int
    shift: Cell
    gain: int
    tiles: int
    count: int


@dataclass
class CensusTally:
    numbers: Counter[str] = field(default_factory=Counter)
    examples: dict[str, tuple[ObjectType, int | None]] = field(default_factory=dict)
    boards: int = 0
    unsettled: int = 0
    left_over: int = 0
    """Live tiles in no object, on the boards that were counted."""
    rim_reached: bool = False

    def add(self, ash: Ash, seed: int | None = None) -> None:
        self.numbers.update([it.key for it in ash.objects])
        self._show(ash.objects, seed)
        self.boards += 1
        self.rim_reached |= ash.rim_reached
        self.unsettled += not ash.settled
        self.left_over += ash.left_over if ash.settled or seed is None else 0

    def enter(self, entries: Iterable[Entry]) -> None:
        for specimen, number, seed in entries:
            self.numbers[specimen.key] += number
            self._show([specimen], seed)

    def _show(self, objects: list[ObjectType], seed: int | None) -> None:
        examples = self.examples
        for it in objects:
            if it.key not in examples or it.tiles < examples[it.key][0].tiles:
                examples[it.key] = it, seed

    @property
    def total(self) -> int:
        return self.numbers.total()

    def commonest_first(self) -> list[Entry]:
        entries = (Entry(it, self.numbers[it.key], seed) for it, seed in self.examples.values())
        return sorted(entries, key=lambda it: (-it.number, it.specimen.code))

    def objects(self, setting: Pattern) -> list[CountedObject]:
        """The commonest first, named for the board that `setting` describes."""
        return [
            CountedObject(
                usual_name(it.code, setting),
                full_name(it.code, setting),
                nickname(it.code, setting) or None,
                it.kind,
                it.period,
                it.shift,
                it.gain,
                it.tiles,
                number,
            )
            for it, number, _ in self.commonest_first()
        ]

    def sentences(self, generation: int | None = None) -> str:
        """Of soups, unless it is of one pattern, counted at `generation`."""
        found = counted(self.total, "object") if self.total else "no objects"
        found += f" of {counted(len(self.numbers), 'sort')}" * (self.total > 1)
        if generation is None:
            text = f"{counted(self.boards, 'soup')} left {found}."
            if self.unsettled:
                text += f" Soups that did not settle, and are not counted: {self.unsettled:,}."
        elif self.unsettled:
            text = f"It had not settled by generation {generation:,}, when it had {found}."
        else:
            text = f"By generation {generation:,} it had settled, leaving {found}."
        if any(it.gain for it, _ in self.examples.values()):
            text += " What a grower makes is not counted."
        if TRAVELLER in self.numbers:
            text += " A traveller was seen to leave, but is not proved to fly for ever."
        if self.left_over:
            text += f" {counted(self.left_over, 'live tile')} could not be named."
        if self.rim_reached:
            text += f" {_SOUPS_ON_RIM if generation is None else RIM_NOTE}"
        return text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def described(specimen: ObjectType) -> str:
    period = (
        f", period {specimen.period:,}" if specimen.kind not in ("still life", TRAVELLER) else ""
    )
    gain = f", gain {specimen.gain:,}" if specimen.gain else ""
    return f"{specimen.kind}{period}{gain}, {counted(specimen.tiles, 'tile')}"


def percent(number: int, total: int) -> str:
    share = 100 * number / total
    return f"{share:.1f}%" if share >= 0.995 else f"{share:.2f}%" if share >= 0.01 else "<0.01%"

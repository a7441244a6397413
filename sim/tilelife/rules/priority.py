"""Rules with several states, as rows of `own state, conditions -> next state`.

The first row that matches wins, and a tile that no row matches becomes 0.
"""

import operator
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tilelife.circuits.gates import ONE, ZERO, Wire
from tilelife.circuits.wiring import Wiring
from tilelife.errors import LimitError, RuleError
from tilelife.rules import railway
from tilelife.rules.any_rule import AnyRule, NamedRule, TileKind, Transition
from tilelife.rules.grids import Grid, read_grid
from tilelife.rules.scanner import Scanner
from tilelife.tilings.names import SQUARE
from tilelife.user_input import name_key

MAX_STATES = 16
MAX_ROWS = 64
MAX_CHARACTERS = 10_000

NAMED_RULES = (
    NamedRule(
        "WireWorld",
        "1 -> 2; 2 -> 3; 3, n1>=1, n1<=2 -> 1; 3 -> 3",
        "Electrons run along wires: 1 is a head, 2 a tail and 3 is wire.",
        None,
    ),
    NamedRule(
        "Goucher",
        "0, n1>=1, n2>=1 -> 3; 0, n1>=1, n3>=2 -> 1; 1, n3>=1 -> 2; 1 -> 1; 2 -> 3",
        "On four-sided tiles, a 1 beside a 2 is a glider.",
        None,
    ),
    NamedRule(
        "Edmond-hat",
        "0, n2>=2 -> 0; any, n1>=3 -> 3; 2, n1>=1, n0>=1 -> 1; 1, n2>=1 -> 3; 0, n1>=1 -> 2",
        "Made for hats, where it has a glider.",
        None,
    ),
    NamedRule(
        "Edmond-spectre",
        "0, n0>=3, n1>=1 -> 3; 3, n3>=3 -> 0; 3, n1>=1 -> 1",
        "Made for spectres, where it has a glider.",
        None,
    ),
    NamedRule(
        "Railway", railway.ROWS, "A locomotive, track, crossings and three kinds of switch.", None
    ),
)
_STATE_NAMES = {"WireWorld": ["empty", "head", "tail", "wire"], "Railway": railway.STATE_NAMES}

_ARROW = "[-–−]>|→"
_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_OTHER_SPELLINGS = {"≥": ">=", "≤": "<=", "==": "="}


class Condition(NamedTuple):
    state: int
    comparison: str
    threshold: int

    def __str__(self) -> str:
        return f"n{self.state}{self.comparison}{self.threshold}"

    def wire(self, tile: Wiring) -> Wire:
        count = tile.count(self.state)
        reached, passed = (tile.at_least(count, self.threshold + more) for more in (0, 1))
        start = {">=": reached, "=": reached, ">": passed}.get(self.comparison, ONE)
        stop = {"<=": passed, "=": passed, "<": reached}.get(self.comparison, ZERO)
        return tile.gates.unless(start, stop)


class PriorityRow(NamedTuple):
    own: int | None
    conditions: tuple[Condition, ...]
    result: int

    def __str__(self) -> str:
        parts = ["any" if self.own is None else self.own, *self.conditions]
        return f"{','.join(map(str, parts))}->{self.result}"


@dataclass(frozen=True)
class PriorityRule(AnyRule, Transition):
    """Every kind of tile obeys the same rows, so the rule is its own transition."""

    priorities: tuple[PriorityRow, ...]
    states: int
    grid: Grid | None = None

    def transitions(self, kinds: Collection[TileKind], reading: str) -> dict[TileKind, Transition]:
        if reading not in self.readings:
            raise RuleError(
                "A priority rule counts neighbours as they are: it can't be {reading}.", reading
            )
        return dict.fromkeys(kinds, self)

    def bare(self) -> Self:
        return replace(self, grid=None)

    @property
    def rows(self) -> str:
        return "\n".join(map(str, self.priorities)).replace(",", ", ").replace("->", " -> ")

    @property
    def state_names(self) -> list[str]:
        return list(_STATE_NAMES.get(str(self.bare()), []))

    @property
    def state_colours(self) -> dict[int, tuple[str, str]]:
        return railway.COLOURS if str(self.bare()) == "Railway" else {}

    def for_golly(
        self, tiling: str, neighbours: str, kind: TileKind, grid: Grid | None
    ) -> str | None:
        is_gollys = (str(self), tiling, neighbours) == ("WireWorld", SQUARE, "corner")
        return str(replace(self, grid=grid)) if is_gollys else None

    @property
    def counted(self) -> dict[int, int]:
        ceilings: dict[int, int] = {}
        for row in self.priorities:
            for state, comparison, count in row.conditions:
                ceiling = count if comparison in (">=", "<") else count + 1
                ceilings[state] = max(ceiling, ceilings.get(state, 0))
        return ceilings

    def next_state(self, own: int, around: Sequence[int]) -> int:
        for row in self.priorities:
            if row.own in (None, own) and all(
                _COMPARISONS[comparison](around.count(state), count)
                for state, comparison, count in row.conditions
            ):
                return row.result
        return 0

    def wire(self, tile: Wiring) -> list[Wire]:
        gates, unmatched, state = tile.gates, ONE, [ZERO] * tile.layers
        for own, conditions, result in self.priorities:
            matches = unmatched if own is None else gates.both(unmatched, tile.is_in(own))
            for condition in conditions:
                matches = gates.both(matches, condition.wire(tile))
            unmatched = gates.unless(unmatched, matches)
            state = [
                gates.either(b, matches) if result >> n & 1 else b for n, b in enumerate(state)
            ]
        return state

    def __str__(self) -> str:
        text = ";".join(map(str, self.priorities))
        names = (name for name, rows, *_ in NAMED_RULES if rows.replace(" ", "") == text)
        return next(names, text) + str(self.grid or "")


def read(text: str) -> PriorityRule | None:
    """Rows end at a semicolon or a line break, and `#` starts a comment."""
    name = text.partition(":")[0]
    key = name_key(name) if len(name) < 80 else ""
    named = next((each.rule for each in NAMED_RULES if name_key(each.name) == key), None)
    if not (named or re.search(_ARROW, text)):
        return None
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"A rule may have {MAX_CHARACTERS:,} characters; this has {len(text):,}.")
    # Blanked, not removed, so that positions in messages still count from what was typed.
    bare = re.sub(r"\ufeff|#[^\r\n]*", lambda match: " " * len(match[0]), text)
    scanner = Scanner(re.sub(r"[\r\n]", ";", bare))
    rows = _rows(Scanner(named) if named else scanner)
    scanner.take("[^:]*")
    bounds = read_grid(scanner) if scanner.take(":") else None
    if scanner.rest.strip(";"):
        raise scanner.error("unexpected {character!r}", scanner.rest[0])
    states = [
        n for row in rows for n in (row.own or 0, row.result, *(c.state for c in row.conditions))
    ]
    return PriorityRule(tuple(rows), max(1, *states) + 1, bounds)


def _rows(scanner: Scanner) -> list[PriorityRow]:
    rows: list[PriorityRow] = []
    scanner.take(";+")
    while scanner.sees("[^:]") or not rows:
        if len(rows) == MAX_ROWS:
            raise scanner.error("the limit is {count} rows", MAX_ROWS, kind=LimitError)
        rows.append(_row(scanner))
        if scanner.sees("[^:]"):
            scanner.expect(";+", "';' or a new line after the row")
    return rows


def _row(scanner: Scanner) -> PriorityRow:
    own = None if scanner.take(r"any|\*") else _state(scanner, "the tile's own state")
    conditions = []
    while scanner.take(","):
        scanner.expect("n", "a condition such as n1>=2")
        state = _state(scanner, "the state to count")
        sign = scanner.expect(r"[<>=]=?|≥|≤", "one of >=, <=, =, > and <")
        count = scanner.number("a number of neighbours", 0, 999_999)
        conditions.append(Condition(state, _OTHER_SPELLINGS.get(sign, sign), count))
    scanner.expect(_ARROW, "',' or '->'")
    return PriorityRow(own, tuple(conditions), _state(scanner, "the next state"))


def _state(scanner: Scanner, what: str) -> int:
    return scanner.number(what, 0, MAX_STATES - 1)

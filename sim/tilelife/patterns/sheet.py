"""What every format is read into: runs of cells on squared paper, with y running down."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tilelife.engine.limits import MAX_COORDINATE
from tilelife.errors import LimitError, Position, TileLifeError
from tilelife.user_input import MAX_GENERATION

if TYPE_CHECKING:
    from tilelife.patterns.macrocell import Macrocells
    from tilelife.rules.tables.rule import TableRule

MAX_BYTES = 16 * 2**20
MAX_LINES = 250_000
MAX_CELLS = 2_000_000

TABLE_START = re.compile(r"\s*@RULE\s+([^\s#]+)")


Run = tuple[int, int, int, int]
"""x, y, length and state, which is never 0."""


@dataclass
class Sheet:
    """`runs` is lazy, so that a file with a rule that we cannot run is never expanded."""

    runs: Iterable[Run] = ()
    rule: str | None = None
    rule_place: Position = field(default_factory=lambda: Position(1))
    refusal: TileLifeError | None = None
    """Why the file's rule cannot run, which matters only if none is given in its place."""
    generation: int | None = None
    name: str | None = None
    comments: list[str] = field(default_factory=list)
    origin: tuple[int, int] | None = None
    """Where the file puts the runs' (0, 0), if it says."""
    stated_size: tuple[int, int] = (0, 0)
    extension: dict[str, str] = field(default_factory=dict)
    """The header's keys beyond x, y and rule."""
    tiles: list[str] = field(default_factory=list)
    """The names on its #TILES lines, one for each cell of its row."""
    states: int | None = None
    """The rule's, set before `runs` is read if there is a rule."""
    warnings: list[str] = field(default_factory=list)
    """Complete only once `runs` has been read."""
    tree: "Macrocells | None" = None
    """The cells of `runs`, if the file gives them as a tree."""
    table_name: str | None = None
    table: bytes = b""
    """The rule table that the file encloses, with its lines numbered as the file's are."""

    def enclose(self, first_line: int, lines: list[str]) -> None:
        if named := TABLE_START.match(lines[0]):
            self.table_name = named[1]
            self.table = ("\n" * (first_line - 1) + "\n".join(lines)).encode(errors="replace")

    def table_called(self, rule: str) -> "TableRule | None":
        """The enclosed table, if this rule names it. It wins over any other of its name."""
        if not self.table_name or rule.partition(":")[0].strip().lower() != self.table_name.lower():
            return None
        from tilelife.rules.tables.reading import read_enclosed

        return read_enclosed(self.table, rule)

    def remark(self, line: str) -> None:
        """A line that starts with #. The first #N gives the name, and the rest are comments."""
        if line.startswith("#N ") and self.name is None:
            self.name = line[2:].strip()
        else:
            self.comments.append(re.sub(r"^#([CcDON]\b)? ?", "", line))

    def leave_out_another(self, place: Position) -> None:
        self.warnings.append(place.message("another pattern follows, and only the first was read"))


def check_population(population: int, place: Position, at_least: bool = False) -> None:
    if population > MAX_CELLS:
        amount = f"{'at least ' if at_least else ''}{population:,}"
        raise place.error(
            f"the pattern has {amount} cells, and the limit is {MAX_CELLS:,}", LimitError
        )


def whole_number(text: str, what: str, place: Position, most: int = MAX_COORDINATE) -> int:
    text = text.strip().replace("−", "-")
    digits = text[1:] if text.startswith(("-", "+")) else text
    if not (digits.isascii() and digits.isdigit()):
        raise place.error(f"{what} must be a whole number, not {text[:30]!r}")
    if len(digits) > 99 or int(digits) > most:
        raise place.error(f"{what} is beyond the limit of {most:,}", LimitError)
    return int(text)


def generation_number(text: str, place: Position) -> int:
    generation = whole_number(text.replace(",", ""), "the generation", place, MAX_GENERATION)
    if generation < 0:
        raise place.error("the generation cannot be negative")
    return generation

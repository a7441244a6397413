"""The lines of a table's file, and mistakes that say where they are."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tilelife.errors import Position, RuleError, TileLifeError


class Section(NamedTuple):
    """`start` is the line of its heading. Its lines are numbered, and have lost their comments."""

    file: str
    start: int
    lines: list[tuple[int, str]]

    def message(self, line: int, cause: str) -> str:
        return Position(line, file=self.file).message(cause)

    @contextmanager
    def reading(self) -> Iterator[Iterator[str]]:
        """A mistake is put down to the line in hand, or after the last to the whole section."""
        at = self.start

        def each_line() -> Iterator[str]:
            nonlocal at
            for number, text in self.lines:
                at = number
                yield text
            at = self.start

        try:
            yield each_line()
        except TileLifeError as error:
            raise Position(at, file=self.file).error(error.message, type(error)) from None


def number(text: str, what: str, least: int, most: int) -> int:
    """As in Golly a remark may follow, but not what would make it 1-5, 1.2 or a name like 2a."""
    found = re.fullmatch(r"\+?([0-9]{1,11})(?:[\s;/].*|\W[^0-9]*)?", text)
    if not (found and least <= int(found[1]) <= most):
        raise RuleError(f"{what} must be from {least} to {most:,}, not {text[:30]!r}")
    return int(found[1])

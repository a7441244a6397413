"""Reads a rule from left to right, and says where it went wrong."""

import re
from functools import partial

from tilelife.errors import LimitError, Position, RuleError, TileLifeError
from tilelife.messages import Message

# What word processors and web pages make of a hyphen, two dots and the rest.
_TYPESET = str.maketrans("–−‐‑；，：／", "----;,:/")


class Scanner:
    """Matches ignore case and spaces; positions in messages count the text as it was typed."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self._places = [place for place, character in enumerate(typed) if not character.isspace()]
        self._text = "".join(typed[place] for place in self._places).translate(_TYPESET)
        self.at = 0

    @property
    def rest(self) -> str:
        return self._text[self.at :]

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.ASCII).match(self._text, self.at)

    def take(self, pattern: str) -> str:
        """Moves past the pattern and gives its text in lower case, or nothing."""
        match = self.sees(pattern)
        if not match:
            return ""
        self.at = match.end()
        return match.group().lower()

    def expect(self, pattern: str, what: str) -> str:
        text = self.take(pattern)
        if not text and self.rest:
            raise self.error("expected {what}, but found {character!r}", what, self.rest[0])
        if not text:
            raise self.error("expected {what}, but the rule ends", what)
        return text

    def number(self, what: str, least: int, most: int) -> int:
        start = self.at
        digits = self.expect(r"\d+", what).lstrip("0") or "0"
        refuse = partial(self.error, at=start, kind=LimitError)
        if len(digits) > 30:
            raise refuse("{what} is far too large: the limit is {most:,}", what, most)
        value = int(digits)
        if value < least:
            raise refuse("{what} must be at least {least}", what, least, kind=RuleError)
        if value > most:
            raise refuse("{what} is {value:,}, and the limit is {most:,}", what, value, most)
        return value

    def check_count(self, count: int, most: int, at: int) -> None:
        if count > most:
            raise self.error("the count {count} is above the most, {most}", count, most, at=at)

    def error(
        self,
        cause: str,
        *values: object,
        at: int | None = None,
        kind: type[TileLifeError] = RuleError,
    ) -> TileLifeError:
        at = self.at if at is None else at
        place = self._places[at] if at < len(self._places) else len(self.typed)
        shown = self.typed if len(self.typed) <= 60 else self.typed[:57] + "..."
        cause = Message(cause, *values)
        error = kind("Rule {rule!r}, character {place}: {cause}.", shown, place + 1, cause)
        error.position, error.cause = Position(1, place + 1), cause
        return error

"""Golly's endings that add marked states to a rule. History's code loads only when it is read."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tilelife.errors import MissingTableError, RuleError
from tilelife.rules.any_rule import AnyRule, NamedRule
from tilelife.rules.folders import Folder, may_be_missing
from tilelife.rules.grids import read_grid
from tilelife.rules.scanner import Scanner

NAMED_RULES = (
    NamedRule("LifeHistory", "LifeHistory", "Life, leaving a trace wherever it has been."),
)

_ENDING = re.compile(r"(?i)(history|super|investigator)\s*(:[^:]*)?\Z")


class Marked(NamedTuple):
    """`B36/S23History:T8,8` in its three parts."""

    plain: str
    ending: str
    grid: str


def split(text: str) -> Marked | None:
    found = _ENDING.search(text)
    plain = text[: found.start()] if found else ""
    # A priority rule's last comment may end in any word.
    if not (found and plain.strip()) or "#" in plain.rpartition("\n")[2]:
        return None
    return Marked(plain.strip(), found[1].capitalize(), found[2] or "")


def read(
    text: str, read_plain: Callable[[str], AnyRule], folders: Sequence[Folder]
) -> AnyRule | None:
    if not (marked := split(text)):
        return None
    plain, ending, grid = marked
    try:
        rule = read_plain(plain)
    except RuleError:
        if may_be_missing(plain + ending, folders):
            return None
        raise
    if rule.grid:
        raise RuleError(
            "The grid goes last, after {ending!s}: write {ending!s}{grid}.", ending, rule.grid
        )
    if rule.states > 2:
        raise RuleError(
            "{ending!s} follows a rule of two states, and {rule} has {count}.",
            ending,
            rule,
            rule.states,
        )
    if ending != "History":
        raise MissingTableError(
            "Golly's {ending!s} rules run only from a .rule file. To run the live cells without "
            "the markings, give {rule!s} as the rule.",
            ending,
            plain,
        )
    if grid:
        # Read here first, so that a mistake is shown in the text as it was typed.
        scanner = Scanner(text)
        scanner.take("(?s:.*):")
        read_grid(scanner)
    from tilelife.rules.history import HistoryRule

    return HistoryRule(read_plain(plain + grid) if grid else rule, plain.lower() == "life")

"""What still holds of a file's own rule when another is given: its board, and its live cells."""

import re

from tilelife.errors import PatternError, RuleError, TileLifeError
from tilelife.resolver import Resolver
from tilelife.rules import AnyRule, markings
from tilelife.spaces.space import Cells

_GRID = re.compile(r"(?i):\s*[tkpcs]\s*\d[\d\s,*+-]*\Z")
# Investigator's extra states act on their neighbours, so they cannot be left out.
_MARKED_STATES = {"History": 7, "Super": 26}
_WALL = 6


def board_of(own: str, given: str, resolver: Resolver) -> tuple[AnyRule, bool]:
    """A rule that implies the file's board, and whether that is the file's own rule."""
    name = _GRID.sub("", own)
    grid = "" if _GRID.search(given) else own[len(name) :]
    marked = markings.split(name)
    names = [name, marked.plain] if marked else [name]
    known = next((each for each in names if _is_known(each, resolver)), None)
    try:
        return resolver.rule(f"{known or resolver.rule(given)}{grid}"), known == name
    except RuleError as error:
        advice = "To leave the file's grid out, end the new rule in :T0,0."
        raise RuleError("{mistake} {advice}", error.message, advice) from None


def _is_known(text: str, resolver: Resolver) -> bool:
    try:
        return bool(resolver.rule(text))
    except TileLifeError:
        return False


def states_to_unmark(own: str, chosen: AnyRule) -> int | None:
    """How many states the file may have, if the rule that was given lacks some of its markings."""
    marked = markings.split(own)
    states = _MARKED_STATES.get(marked.ending) if marked else None
    if chosen.table and chosen.states > 2:
        return None
    return None if _is_history(chosen) and states == chosen.states else states


def unmarked(cells: Cells, chosen: AnyRule) -> Cells:
    """The odd states are alive. Super's first seven are History's, so History keeps those."""
    kept = _WALL if _is_history(chosen) else 1
    if kept < _WALL and _WALL in cells.values():
        raise PatternError(
            f"The pattern has walls, in state {_WALL}, which kill what touches them. "
            "To keep them, give a rule that ends in History."
        )
    return {tile: now for tile, was in cells.items() if (now := was if was <= kept else was % 2)}


def _is_history(rule: AnyRule) -> bool:
    return rule.unmarked is not rule

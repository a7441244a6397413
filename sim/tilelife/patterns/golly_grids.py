"""Golly's algorithms differ in the grids that they have, and in what they make of B0 on them."""

from tilelife.engine.automaton import Automaton
from tilelife.patterns.sheet import Sheet
from tilelife.rules import AnyRule
from tilelife.spaces.grounds import space_on
from tilelife.tilings import tiling
from tilelife.tilings.names import SQUARE


def check_grid(sheet: Sheet, rule: AnyRule) -> None:
    if rule.grid and rule.is_larger_than_life and not rule.grid.suits_range(rule.reach):
        cause = f"Golly has no {rule.grid} at range {rule.reach}, so it runs differently there"
        sheet.warnings.append(sheet.rule_place.message(cause))


def background_of(sheet: Sheet, rule: AnyRule, is_own: bool) -> str | None:
    """It is "hidden" where Golly hides it. `is_own` says whether the rule is the file's."""
    if not (rule.grid and rule.grid.width and rule.grid.height) or rule.is_larger_than_life:
        return None
    plane = space_on(tiling(rule.tiling or SQUARE))
    states = Automaton(plane, rule, rule.neighbours or "corner", rule.readings[0]).background
    if not states:
        return None
    # Our first release wrote the live tiles, under just the Pos and the header that Golly writes.
    if is_own and sheet.origin and states[(sheet.generation or 0) % len(states)]:
        cause = (
            "as in Golly, these are the dead tiles of a live background. If the first release of "
            "tilelife saved this file, end its header with ', background = shown'"
        )
        sheet.warnings.append(sheet.rule_place.message(cause))
    return "hidden"

"""The zoo's short names, such as p4-5-6306887b. They hold no cells, so they are looked up."""

import re
from dataclasses import replace
from typing import NamedTuple

from tilelife.analysis.found import Discovery
from tilelife.analysis.growers.zoo import all_growers
from tilelife.analysis.ships import zoo
from tilelife.errors import PatternError
from tilelife.patterns import Pattern
from tilelife.resolver import DEFAULT, Resolver
from tilelife.rules import AnyRule, parse_rule
from tilelife.spaces.grounds import names_a_patch
from tilelife.spaces.space import Cells
from tilelife.tilings.names import usual_id

_NAME = re.compile(r"(?i)\s*(?:gun-|puffer-|rake-)?p\d{1,9}-\d{1,9}-[0-9a-f]{8}\s*")
_MOST_LISTED = 5


class Wish(NamedTuple):
    """What chooses among the records that share a name. If it `overrules`, any rule will do."""

    tiling: str | None = None
    rule: AnyRule | str | None = None
    reading: str | None = None
    overrules: bool = False


class UnclearNameError(PatternError):
    """`choice` is what would settle it: "tiling", "rule" or "reading"."""

    def __init__(self, records: str, choice: str) -> None:
        super().__init__(f"{records} Choose the {choice} first.")
        self.records, self.choice = records, choice


def is_short_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def recorded_pattern(text: str, wish: Wish, resolver: Resolver = DEFAULT) -> Pattern | None:
    """None unless the text is such a name."""
    if not is_short_name(text):
        return None
    name = text.strip().lower()
    known: list[Discovery] = (
        [find.ship for find in zoo.all_finds(resolver.read_site) if find.ship.form.name == name]
        if name[1].isdigit()
        else [grower for grower in all_growers() if grower.name == name]
    )
    if not known:
        raise PatternError(
            f"Nothing in the zoo is called {name}, and such a name does not hold its cells. "
            "Give the object's full name, which starts with x."
        )
    return replace(pattern_of(_chosen(name, known, wish, resolver)), name=name, resolver=resolver)


def pattern_of(find: Discovery) -> Pattern:
    cells: Cells = dict.fromkeys(find.form.cells, 1)
    return Pattern(
        cells,
        find.rule,
        find.tiling,
        neighbours=find.neighbours,
        reading=find.reading,
        own=find.home,
    )


def _chosen(name: str, known: list[Discovery], wish: Wish, resolver: Resolver) -> Discovery:
    if wish.tiling and not names_a_patch(wish.tiling):
        here = resolver.tiling(wish.tiling).id
        known = [each for each in known if each.tiling == here] or known
    if wish.rule:
        rule = resolver.rule(wish.rule) if isinstance(wish.rule, str) else wish.rule
        known = [each for each in known if _has_rule(each, rule)] or known
    _insist(name, "tiling", "on", [usual_id(each.tiling) for each in known])
    if not (wish.overrules and wish.rule):
        _insist(name, "rule", "under", [each.rule for each in known])
    reading = wish.reading or (wish.rule and "absolute")
    known = [each for each in known if each.reading == reading] or known
    if not (wish.overrules and wish.reading):
        _insist(name, "reading", "as", [each.reading for each in known])
    return known[0]


def _has_rule(found: Discovery, rule: AnyRule) -> bool:
    return str(rule.bare()) == str(parse_rule(found.rule).bare())


def _insist(name: str, choice: str, preposition: str, values: list[str]) -> None:
    *others, last = dict.fromkeys(values)
    if others:
        last = last if len(others) < _MOST_LISTED else "others"
        listed = f"{', '.join(others[:_MOST_LISTED])} and {last}"
        raise UnclearNameError(f"{name} is on record {preposition} {listed}.", choice)

"""A rule as a figure's reader types it. They have no rule files, and may never have seen a rule."""

from tilelife.errors import MissingTableError, RuleError
from tilelife.resolver import Resolver
from tilelife.rules import AnyRule
from tilelife.rules.folders import may_be_missing


def typed_rule(text: str, resolver: Resolver) -> AnyRule:
    try:
        return resolver.rule(text)
    except RuleError as error:
        name = text.partition(":")[0].strip()
        is_name = isinstance(error, MissingTableError) and "/" not in name
        if not (is_name or may_be_missing(name, resolver.folders)):
            raise
        raise RuleError(
            "No rule is called {name!r}. Try one like B3/S23: a tile is born with 3 live "
            "neighbours, and survives with 2 or 3.",
            name[:40],
        ) from None

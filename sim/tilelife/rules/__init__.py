"""Rules. any_rule.py says what one is, each kind has its own module, and kinds.py lists them."""

from importlib import import_module

from tilelife.rules.any_rule import AnyRule


def parse_rule(text: str) -> AnyRule:
    found: AnyRule = import_module("tilelife.resolver").DEFAULT.rule(text)
    return found


__all__ = ["AnyRule", "parse_rule"]

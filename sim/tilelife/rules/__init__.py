"""Rules. any_rule.py says what one is, each kind has its own module, and kinds.py lists them."""

from tilelife.rules.any_rule import AnyRule
from tilelife.rules.kinds import parse_rule

__all__ = ["AnyRule", "parse_rule"]

"""Whether a board under B0 shows its background, or holds only the tiles that differ from it."""

from tilelife.errors import RuleError
from tilelife.rules.any_rule import AnyRule
from tilelife.user_input import keyword


def background_name(text: str) -> str:
    if (name := keyword(text)) not in ("shown", "hidden"):
        raise RuleError(f"Unknown background {text[:40]!r}: choose from shown, hidden.")
    return name


def golly_background(rule: AnyRule) -> str | None:
    """What Golly does with it on a closed grid, where that is not to show it."""
    return None if rule.is_larger_than_life else "hidden"

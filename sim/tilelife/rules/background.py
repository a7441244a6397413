"""Whether a board under B0 shows its background, or holds only the tiles that differ from it."""

from tilelife.errors import RuleError
from tilelife.rules.any_rule import AnyRule
from tilelife.user_input import keyword


def background_name(text: str) -> str:
    if (name := keyword(text)) not in ("shown", "hidden"):
        raise RuleError(f"Unknown background {text[:40]!r}: choose from shown, hidden.")
    return name


def is_larger_than_life(rule: AnyRule) -> bool:
    """Whether Golly runs it with that algorithm, which has its own grids and takes B0 literally."""
    return rule.reach > 1 or bool(rule.counting and rule.counting.is_spelled_with_range)


def golly_background(rule: AnyRule) -> str | None:
    """What Golly does with it on a closed grid, where that is not to show it."""
    return None if is_larger_than_life(rule) else "hidden"

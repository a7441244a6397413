"""Whether a board under B0 shows its background, or holds only the tiles that differ from it."""

from tilelife.errors import RuleError
from tilelife.user_input import keyword


def background_name(text: str) -> str:
    if (name := keyword(text)) not in ("shown", "hidden"):
        raise RuleError(f"Unknown background {text[:40]!r}: choose from shown, hidden.")
    return name

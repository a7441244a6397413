"""The kinds of rule. A new kind is entered here, and nowhere else."""

from contextlib import suppress

from tilelife.errors import RuleError
from tilelife.rules import arrangements, folders, markings, named_tables, priority
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.counting import names, spellings

# Each gives None for text that is not its kind's. What none takes is read as a counting rule.
READERS = [arrangements.read, priority.read]
NAMED_RULES = [
    *names.NAMED_RULES,
    *arrangements.NAMED_RULES,
    *priority.NAMED_RULES,
    *markings.NAMED_RULES,
    *folders.NAMED_RULES,
]


def parse_rule(text: str) -> AnyRule:
    """Reads a rule in any spelling that docs/rules.md lists."""
    if not isinstance(text, str):
        raise RuleError(f"A rule is text, such as 'B3/S23', not {type(text).__name__}.")
    try:
        return named_tables.read(text) or markings.read(text, _spelled) or _spelled(text)
    except RuleError as error:
        # A table's name, such as 3D-Life, may begin as another kind's spelling does.
        name = text.partition(":")[0].strip()
        if ".rule" in str(error) or not folders.may_be_missing(name) or _is_a_rule(name, text):
            raise
        raise RuleError(f"{error} If it is a name, {folders.whereabouts(name)}.") from None


def _spelled(text: str) -> AnyRule:
    return next(filter(None, (read(text) for read in READERS)), None) or spellings.read(text)


def _is_a_rule(name: str, text: str) -> bool:
    """Whether the mistake lies in the grid that follows the name."""
    with suppress(RuleError):
        return name != text.strip() and bool(parse_rule(name))
    return False

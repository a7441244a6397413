"""The kinds of rule. A new kind is entered here, and nowhere else."""

from collections.abc import Sequence
from contextlib import suppress

from tilelife.errors import MissingTableError, RuleError
from tilelife.rules import arrangements, markings, named_tables, priority
from tilelife.rules.any_rule import AnyRule
from tilelife.rules.counting import names, spellings
from tilelife.rules.folders import NAMED_RULES as NAMED_TABLES
from tilelife.rules.folders import OURS, Folder, may_be_missing, whereabouts

# Each gives None for text that is not its kind's. What none takes is read as a counting rule.
READERS = [arrangements.read, priority.read]
NAMED_RULES = [
    *names.NAMED_RULES,
    *arrangements.NAMED_RULES,
    *priority.NAMED_RULES,
    *markings.NAMED_RULES,
    *NAMED_TABLES,
]


def parse_rule(text: str, folders: Sequence[Folder] = (OURS,)) -> AnyRule:
    """Reads a rule in any spelling that docs/rules.md lists, or a table that is in `folders`."""
    if not isinstance(text, str):
        raise RuleError(f"A rule is text, such as 'B3/S23', not {type(text).__name__}.")

    def spelled(text: str) -> AnyRule:
        found = next(filter(None, (read(text) for read in READERS)), None)
        return found or spellings.read(text, folders)

    try:
        table = named_tables.read(text, folders)
        return table or markings.read(text, spelled, folders) or spelled(text)
    except RuleError as error:
        # A table's name, such as 3D-Life, may begin as another kind's spelling does.
        name = text.partition(":")[0].strip()
        if (
            isinstance(error, MissingTableError)
            or ".rule" in text
            or not may_be_missing(name, folders)
            or _is_a_rule(name, text, folders)
        ):
            raise
        raise RuleError(
            "{mistake} If it is a name, {cause}.", error.message, whereabouts(name, folders)
        ) from None


def _is_a_rule(name: str, text: str, folders: Sequence[Folder]) -> bool:
    """Whether the mistake lies in the grid that follows the name."""
    with suppress(RuleError):
        return name != text.strip() and bool(parse_rule(name, folders))
    return False

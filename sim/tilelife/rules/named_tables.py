"""Rule tables, whose code is imported only when there is one to read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilelife.rules.folders import NAME, SUFFIXES, Folder, files_of

if TYPE_CHECKING:
    from tilelife.rules.tables.rule import TableRule


def read_table(data: bytes | str, file: str = "") -> "TableRule":
    """The rule in a .rule, .table or .tree file. `file` names one that has no @RULE line."""
    from tilelife.rules.tables.reading import read_alone

    return read_alone(data.encode(errors="replace") if isinstance(data, str) else data, file)


def read(text: str, folders: Sequence[Folder]) -> "TableRule | None":
    """The table that a rule such as `Codd` or `Codd:T40,30` names, if there is one."""
    name = text.partition(":")[0].strip()
    if not (NAME.fullmatch(name) and any(files_of(name, SUFFIXES, folders))):
        return None
    from tilelife.rules.tables.reading import read_named

    return read_named(name, text, folders)

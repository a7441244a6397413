"""Rule tables on a page: those that the site has, and those that a reader brings."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from tilelife.board import Board
from tilelife.live import offered
from tilelife.resolver import DEFAULT
from tilelife.rules import folders
from tilelife.rules.named_tables import read_table

if TYPE_CHECKING:
    from tilelife.rules.tables.rule import TableRule


class TableFile(TypedDict):
    name: str
    text: str


class OpenedTable(TableFile):
    summary: str
    warnings: list[str]


def serve_from(fetch: Callable[[str], bytes], files: Mapping[str, str]) -> None:
    """`files` has the path in the site of each of the author's tables, by its file name."""
    where = "among the files dropped on this page, in the site's rules folder"
    DEFAULT._folders = [folders.Folder(where, files.keys, lambda name: fetch(files[name]))]


@offered
def opened(data: bytes, file: str) -> OpenedTable:
    """Check a reader's table, and have its name mean it from now on."""
    table = read_table(data, file)
    DEFAULT.add_table(table)
    return _described(table)


@offered
def remember(tables: Sequence[TableFile]) -> None:
    """Those from an earlier visit, which are not compiled until they are named."""
    for table in tables:
        DEFAULT.tables[f"{table['name']}.rule"] = table["text"].encode(errors="replace")


@offered
def forget(name: str) -> None:
    DEFAULT.tables.pop(f"{name}.rule", None)


@offered
def in_use(board: Board) -> OpenedTable | None:
    return _described(table) if (table := board.rule.table) else None


def _described(table: "TableRule") -> OpenedTable:
    summary = f"{table.states} states and {len(table.neighbourhood.around)} neighbours"
    warnings = table.looks.warnings
    return {"name": table.name, "text": table.text, "summary": summary, "warnings": warnings}

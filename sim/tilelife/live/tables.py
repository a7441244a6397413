"""Rule tables on a page: those that the site has, and those that a reader brings."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict

from tilelife.board import Board
from tilelife.live import offered
from tilelife.resolver import Resolver
from tilelife.rules.named_tables import read_table

if TYPE_CHECKING:
    from tilelife.rules.tables.rule import TableRule


class TableFile(TypedDict):
    name: str
    text: str


class OpenedTable(TableFile):
    summary: str
    warnings: list[str]


@offered
def opened(data: bytes, file: str, resolver: Resolver) -> OpenedTable:
    """Check a reader's table, and have its name mean it from now on."""
    table = read_table(data, file)
    resolver.add_table(table)
    return _described(table)


@offered
def remember(tables: Sequence[TableFile], resolver: Resolver) -> None:
    """Those from an earlier visit, which are not compiled until they are named."""
    for table in tables:
        resolver.tables[f"{table['name']}.rule"] = table["text"].encode(errors="replace")


@offered
def forget(name: str, resolver: Resolver) -> None:
    resolver.tables.pop(f"{name}.rule", None)


@offered
def in_use(board: Board) -> OpenedTable | None:
    return _described(table) if (table := board.rule.table) else None


def _described(table: "TableRule") -> OpenedTable:
    summary = f"{table.states} states and {len(table.neighbourhood.around)} neighbours"
    warnings = table.looks.warnings
    return {"name": table.name, "text": table.text, "summary": summary, "warnings": warnings}

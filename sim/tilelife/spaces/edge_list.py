"""Reads a graph from a list of its edges, and a pattern on it from a list of its nodes."""

import re
from collections.abc import Iterator

from tilelife.errors import LimitError, PatternError
from tilelife.spaces.graph import Graph
from tilelife.spaces.name_table import MARKS, Row, read_rows, separator_in
from tilelife.spaces.patches.kinds import MAX_TILES

_EDGE_HEADERS: list[tuple[str, ...]] = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("node1", "node2"),
]
_SAY_WHICH = "Say which with --header or --no-header (in Python, header=True or False)."
# A table of floats writes 1 as 1.0.
_STATE = re.compile(r"([0-9]{1,3})(?:[.,]0{1,2})?")


class NamedGraph(Graph):
    """Nodes are numbered in order of appearance. A node's number of sides is its degree."""

    def __init__(self, neighbours: dict[str, set[str]]) -> None:
        self.labels = list(neighbours)
        self._indices = {label: index for index, label in enumerate(self.labels)}
        adjacency = [sorted(map(self._indices.__getitem__, each)) for each in neighbours.values()]
        super().__init__("graph", adjacency, adjacency, list(map(len, adjacency)))

    def label(self, tile: int) -> str:
        return self.labels[tile]

    def index(self, label: str) -> int:
        if label not in self._indices:
            raise PatternError(f"The graph has no node called {label[:40]!r}.")
        return self._indices[label]


def read_edge_list(data: bytes | str, header: bool | None = None) -> NamedGraph:
    """Two names to a line, or one for a lone node. Edges have no direction, and count once.

    `header` says whether the first row heads the columns. With None, a file whose first row may
    be either is refused, unless its headings are ones that we know.
    """
    neighbours: dict[str, set[str]] = {}
    for number, names in _edges(data, header):
        if len(set(names)) < len(names):
            raise PatternError(
                f"Line {number} of the edge list joins {names[0][:40]!r} to itself, "
                "and a node cannot be its own neighbour."
            )
        for name in names:
            neighbours.setdefault(name, set()).update(other for other in names if other != name)
        if len(neighbours) > MAX_TILES:
            raise LimitError(f"The edge list has more nodes than the limit of {MAX_TILES:,}.")
    if not neighbours:
        raise PatternError("The edge list is empty. Each line should name two nodes.")
    return NamedGraph(neighbours)


def read_nodes(data: bytes | str, graph: NamedGraph) -> dict[int, int]:
    """The live nodes, one to a line, each with its state after it unless that is 1."""
    cells: dict[int, int] = {}
    nodes = set(graph.labels)
    rows, _ = read_rows(data, "list of live nodes")
    rows = [row for row in rows if not row.is_marked or row.cells[0] in nodes]
    # A node that is called "node" is no header.
    headers = [("node", "state"), *[("node",)] * ("node" not in map(str.lower, nodes))]
    if rows and (columns := _columns(rows[0], headers)):
        rows = _picked(rows, columns)
    for row in filter(lambda row: row.names, rows):
        number, (name, *rest) = row.number, row.names
        where = f"Line {number} of the list of live nodes"
        if len(rest) > 1:
            raise PatternError(f"{where} should be one node's name, then at most its state.")
        if not (whole := _STATE.fullmatch(rest[0] if rest else "1")):
            raise PatternError(f"{where} has the state {rest[0][:40]!r}. Give one from 0 to 255.")
        try:
            node = graph.index(name)
        except PatternError as error:
            raise PatternError(f"{where}: {error}") from None
        state = int(whole[1])
        if cells.setdefault(node, state) != state:
            raise PatternError(f"{where} gives {name[:40]!r} a second, different state.")
    return cells


def _edges(data: bytes | str, header: bool | None) -> Iterator[tuple[int, list[str]]]:
    rows, separator = read_rows(data, "edge list")
    rows = _without_comments(rows, separator)
    # Above a header, a row with one cell is a title.
    top = next((at for at, row in enumerate(rows) if len(row.names) > 1), 0)
    if rows and header is None:
        header = _has_header(rows[:top], rows[top], rows[top + 1 :])
    for row in rows[top if header else 0 :]:
        if len(row.cells) == 1 and not row.is_quoted and separator_in(row.cells[0]):
            raise _refusal(
                row,
                f"is not parted by {separator!r}, as most are. "
                "If it is one name, put it in double quotes.",
            )
    if rows and header:
        head = rows[top]
        # A spreadsheet's column of row numbers has no heading.
        headed = [at for at, cell in enumerate(head.cells) if cell]
        columns = _columns(head, _EDGE_HEADERS) or (headed[:2] if headed[1:] else [0, 1])
        rows = _picked(rows[top:], columns)
    elif any("\n" in cell for row in rows for cell in row.cells[2:]):
        # Text of several lines is a note, and no third name.
        rows = [row._replace(cells=row.cells[:2]) for row in rows]
    for row in rows:
        if len(names := row.names) > 2:
            raise _refusal(
                row,
                f"has {len(names)} columns, and an edge is two names. Head the two columns "
                "source and target, say --header if the first row heads them, or put commas "
                "between names that hold spaces.",
            )
        yield row.number, names


def _without_comments(rows: list[Row], separator: str) -> list[Row]:
    """`#life` is a name if the file has such names where no comment could begin."""
    if not (marked := [row for row in rows if row.is_marked]):
        return rows
    names = {name for row in rows if not row.is_marked for name in row.names}
    widths = {2} | {len(row.cells) for row in rows if not row.is_marked}
    names_or_tags = names | {row.cells[1] for row in marked if len(row.cells) == 2}
    signs = {name[0] for name in names_or_tags if name[1:] and name.startswith(MARKS)}
    for row in marked:
        first, *others = row.cells
        is_shaped = others and len(row.cells) in widths and (separator != " " or others[0] in names)
        if is_shaped and first[0] not in signs and first[1:] not in names:
            raise _refusal(
                row,
                f"may be a comment or an edge. If {first[:40]!r} is a node, put it in "
                f"double quotes; if not, put a space after the {first[0]}.",
            )
    return [row for row in rows if not row.is_marked or row.cells[0][0] in signs]


def _has_header(above: list[Row], first: Row, rest: list[Row]) -> bool:
    """Headings are not the names of nodes, so a row whose names never recur may be a header."""
    names = {name for row in rest if row.cells != first.cells for name in row.names}
    is_apart = names.isdisjoint(first.names[:2])
    is_known = bool(_columns(first, _EDGE_HEADERS))
    if is_known and is_apart:
        return True
    is_numbers = all(map(str.isdecimal, [*first.names[:2], *names]))
    if is_known or (is_apart and names and first.names[1:] and not is_numbers):
        shown = " and ".join(repr(name[:40]) for name in first.names[:2])
        raise _refusal(first, f"may be a header, or an edge between {shown}. {_SAY_WHICH}")
    if above and len(above[0].cells) > 1 and above[0].names[0] not in {*names, *first.names}:
        raise _refusal(above[0], "may be a title. Remove it, or say --no-header if it is a node.")
    return False


def _columns(head: Row, headers: list[tuple[str, ...]]) -> list[int] | None:
    headings = [cell.lower() for cell in head.cells]
    known = (header for header in headers if set(header) <= set(headings))
    return next((list(map(headings.index, header)) for header in known), None)


def _picked(table: list[Row], columns: list[int]) -> list[Row]:
    """The rows below a header, cut down to these columns."""
    head = table[0]
    # Files that were joined end to end repeat their header.
    rows = [row for row in table if row.cells != head.cells]
    if _has_row_numbers(head, rows):
        columns = [column + 1 for column in columns]
    picked = []
    for row in rows:
        cells = [row.cells[column] for column in columns if column < len(row.cells)]
        if "" in cells and any(row.cells[max(columns) + 1 :]):
            raise PatternError(
                f"Line {row.number} has an empty cell, and values after it. "
                "If it is a total, remove it."
            )
        picked.append(row._replace(cells=cells))
    return picked


def _has_row_numbers(head: Row, rows: list[Row]) -> bool:
    """R's write.table numbers its rows, in quotes, in a first column that has no heading."""
    firsts = {row.cells[0] for row in rows}
    is_wider = all(len(row.cells) == len(head.cells) + 1 and row.cells[-1] for row in rows)
    if not is_wider or len(firsts) < len(rows):
        return False
    is_quoted, is_numbered = all(row.is_quoted for row in rows), all(map(str.isdecimal, firsts))
    if is_quoted != is_numbered:
        raise PatternError(
            f"Line {head.number} has one heading too few, so the first column may name the rows. "
            "Head every column; in R, write with row.names = FALSE."
        )
    return is_quoted


def _refusal(row: Row, cause: str) -> PatternError:
    return PatternError(f"Line {row.number} of the edge list {cause}")

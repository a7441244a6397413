"""Tables whose formulas are found before their rows are split, so that a formula may hold bars."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from tilesite.markdown.delimiters import formulas_in

RULING = re.compile(r"[> \t]*+(?=.*-)(?=.*\|)[-:| \t]+")
BAR = re.compile(r"(?<!\\)\|")
# markdown-it has replaced any that the author wrote.
HIDDEN_BAR = "\0"
LONE_BAR = (
    r"In a table, one \| in a formula is a single bar. Write | for that, or \Vert for a double one."
)


def tables_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _cells(row: str) -> list[str]:
    cells = BAR.split(row.lstrip("> \t").removeprefix("|"))
    return cells if cells[-1].strip() else cells[:-1]


def _with_bars_hidden(text: str) -> str:
    lines, columns = [*text.split("\n"), ""], 0
    for number, line in enumerate(lines[:-1]):
        if RULING.fullmatch(lines[number + 1]):
            columns = len(_cells(lines[number + 1]))
        columns *= bool(line.strip())
        if columns:
            lines[number] = _row_with_bars_hidden(line, columns)
    return "\n".join(lines[:-1])


def _row_with_bars_hidden(row: str, columns: int) -> str:
    """A row that fits as it is keeps its cells: `| In ($) | Out ($) |` holds no formula."""
    fits, pieces, done = len(_cells(row)) <= columns, [], 0
    for _, start, stop in formulas_in(row, 0, len(row), len(row)):
        formula = row[start:stop]
        if not (fits and BAR.search(formula)):
            bars = BAR if formula.count(r"\|") == 1 else re.compile(r"\|")
            pieces += [row[done:start], bars.sub(HIDDEN_BAR, formula)]
            done = stop
    return "".join([*pieces, row[done:]])


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    source, first = state.src, len(state.tokens)
    if state.env.get("tables", [None])[0] is not source:
        state.env["tables"] = source, _with_bars_hidden(source)
    state.src = hidden = state.env["tables"][1]
    found = table(state, start, end, silent)
    state.src = source
    if silent or not found:
        return found
    for token in state.tokens[first:]:
        token.content = token.content.replace(HIDDEN_BAR, "|")
    columns = sum(token.type == "th_open" for token in state.tokens[first:])
    closing = state.tokens.pop()
    for line in range(start, state.line):
        row = hidden[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
        cells = _cells(row)
        # Markdown would drop the cells that a row has beyond its heading's.
        if "".join(cells[columns:]).strip():
            token = state.push("mistake", "", 0)
            advice = r"Write \| for a bar within a cell."
            token.content = f"This row has more cells than the table's {columns}. {advice}"
            token.map = [line, line + 1]
        elif any(
            r"\|" in cell[found.start : found.stop]
            for cell in cells
            for found in formulas_in(cell, 0, len(cell), len(cell))
        ):
            token = state.push("warning", "", 0)
            token.content, token.map = LONE_BAR, [line, line + 1]
            token.hidden = True
    state.tokens.append(closing)
    return True

"""Rows under headings, from a CSV file as spreadsheets save it or from a value in Python."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from tilelife.errors import LimitError, TileLifeError
from tilelife.user_input import decoded
from tilesite.mistakes import Place, SourceError
from tilesite.reading.source import Source, composed

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
# In a tie, the earlier wins: a comma may be part of a number.
DELIMITERS = "\t;,|"
SHAPES = (
    "Give a list of numbers, of rows or of dictionaries, "
    "or a dictionary of numbers, of columns or of dictionaries."
)

# A line's number, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Spreadsheet:
    """`name` is a file's, whose rows are numbered by line, or a Python value's."""

    name: str
    headings: list[str]
    rows: list[Row]
    # Only a file has one.
    delimiter: str = ""

    def column(self, index: int) -> list[tuple[int, str]]:
        return [(line, cells[index] if index < len(cells) else "") for line, cells in self.rows]

    def error(self, line: int, message: str) -> TileLifeError:
        if self.delimiter:
            return SourceError(Place(self.name, line), message)
        return TileLifeError(f"In row {line} of {self.name}: {message}")


def read_csv(source: Source, name: str) -> Spreadsheet:
    advice = "This file is not CSV in UTF-8. In a spreadsheet, save it as CSV UTF-8."
    try:
        text = composed(decoded(source.read(name, MAX_BYTES)))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SourceError(Place(name, line), advice) from error
    if "\0" in text:
        raise SourceError(Place(name), advice)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(name, text, each))
    rows = list(islice(_rows(name, text, delimiter), MAX_ROWS + 100))
    # A title or a remark above the headings fills only its first cell.
    start = next((n for n, (_, cells) in enumerate(rows) if len(cells) > 1), 0)
    if not all(len(cells) == 1 and not _is_numeric(cells) for _, cells in rows[1:start]):
        start = 0
    if len(rows) < start + 2:
        raise SourceError(Place(name), "This file needs a row of headings, and rows under it.")
    (line, headings), *rows = rows[start:]
    sheet = _within_limits(Spreadsheet(name, headings, rows, delimiter))
    if _is_numeric(headings) and all(headings):
        raise sheet.error(line, "The first row must name the columns. Add a row of headings.")
    for line, cells in rows:
        if len(cells) > len(headings):
            raise sheet.error(
                line,
                f"This row has {len(cells)} cells under {len(headings)} headings. "
                f"Name each column, and put quotes round a cell that holds {delimiter!r}.",
            )
    return sheet


def _is_numeric(cells: list[str]) -> bool:
    return all(re.fullmatch(r"[-+−.,/:%\d\s]*([eE][-+]?\d+)?", cell) for cell in cells)


def _rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    """Those that hold anything, less the blank cells at their ends."""
    # Spaces after a closing quote would not be strict CSV.
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            while row and not row[-1].strip():
                row.pop()
            if row:
                yield line, [" ".join(cell.split()) for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        message = "A cell here is very long, or its quotes are not closed at its end."
        raise SourceError(Place(name, line), message) from error


def _fit(name: str, text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter splits."""
    count = 0
    with suppress(SourceError):
        for _, cells in islice(_rows(name, text[:100_000], delimiter), 50):
            count += len(cells) > 1
    return count


def sheet_of(name: str, value: object) -> Spreadsheet:
    """Columns that have no names are x and y, or x, y1, y2 and so on."""
    table: list[list[object]]
    match value:
        case dict() if value and all(isinstance(it, list) for it in value.values()):
            if len({len(it) for it in value.values()}) > 1:
                lengths = ", ".join(f"{key} has {len(it)}" for key, it in value.items())
                raise TileLifeError(f"The columns of {name} differ in length: {lengths:.200}.")
            table = [list(value), *map(list, zip(*value.values(), strict=True))]
        case dict() if value and all(isinstance(it, dict) for it in value.values()):
            keys = dict.fromkeys(chain(*value.values()))
            table = [
                ["x", *value],
                *([key, *(it.get(key) for it in value.values())] for key in keys),
            ]
        case dict() if value:
            table = [["x", name], *map(list, value.items())]
        case list() if value and all(isinstance(it, dict) for it in value):
            keys = dict.fromkeys(chain(*value))
            table = [list(keys), *([it.get(key) for key in keys] for it in value)]
        case list() if value and all(isinstance(it, list) for it in value):
            first = value[0]
            others = ["y"] if len(first) == 2 else [f"y{n}" for n in range(1, len(first))]
            is_headed = all(isinstance(it, str) for it in first)
            table = list(value) if is_headed else [["x", *others], *value]
        case list() if value:
            table = [[name], *([it] for it in value)]
        case _:
            raise TileLifeError(f"{name} is {value!r:.40}, which cannot be plotted. {SHAPES}")
    if any(isinstance(it, list | dict) for row in table for it in row):
        raise TileLifeError(f"{name} is nested too deeply to be plotted. {SHAPES}")
    headings, *rows = (["" if it is None else str(it) for it in row] for row in table)
    sheet = _within_limits(Spreadsheet(name, headings, list(enumerate(rows, 1))))
    for line, cells in sheet.rows:
        if len(cells) != len(headings):
            raise sheet.error(line, f"It has {len(cells)} values, and not {len(headings)}.")
    return sheet


def _within_limits(sheet: Spreadsheet) -> Spreadsheet:
    if len(sheet.rows) > MAX_ROWS or len(sheet.headings) > MAX_COLUMNS:
        limit = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
        raise LimitError(f"{sheet.name} is larger than a chart's limit of {limit}.")
    return sheet

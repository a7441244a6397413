"""Reads the rows of a table of names, without its comments."""

import csv
import io
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tilelife.errors import LimitError, PatternError
from tilelife.user_input import decoded

MAX_BYTES = 32 << 20
MARKS = "#", "%"

_SEPARATORS = "\t;, "
# A plain comment, a Markdown fence, or the line with which Excel names its separator.
_COMMENT = re.compile(r"[#%](?:[\s#%]|$)|```|sep=.$")
_QUOTED = r'"[^"]*"?'


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_quoted: bool

    @property
    def is_marked(self) -> bool:
        """It begins as `#life` does, which may be a comment or a name."""
        return not self.is_quoted and self.cells[0].startswith(MARKS)

    @property
    def names(self) -> list[str]:
        return list(filter(None, self.cells))


def read_rows(data: bytes | str, what: str) -> tuple[list[Row], str]:
    """The rows that are not empty, and their separator, which is the one that most lines have."""
    text = _text(data, what)
    bare = re.sub(rf"(?m)^ *[#%](?:[^\S\n].*)?$|{_QUOTED}|\{{.*| # .*", "", text).split("\n")
    votes = Counter(filter(None, (separator_in(line.strip(" ")) for line in bare)))
    separator = max(votes, key=votes.__getitem__, default=" ")
    # What may end a line: a comment, or the attributes that NetworkX gives an edge.
    remark = ".*" if separator == " " else f"[^{separator}\n]*"
    ending = re.compile(rf"""({_QUOTED})|\s#(?: {remark})?$|[\s,;]\{{(?:['"].*)?\}}$""")
    start: tuple[int, bool] | None = None

    def lines() -> Iterator[str]:
        nonlocal start
        for number, line in enumerate(io.StringIO(text), 1):
            # A line that goes on with a quoted cell is left as it is.
            if start is None:
                line = (line.replace("\t", " ") if separator == " " else line).lstrip(" ")
                if _COMMENT.match(line) or (line.startswith(MARKS) and line.count('"') % 2):
                    continue
                line = ending.sub(r"\1", line) if "#" in line or "{" in line else line
                start = number, line.startswith('"')
            yield line

    rows = []
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
            if separator == " " and cells and not cells[-1]:
                cells.pop()
            if start and any(cells := [sys.intern(cell.strip()) for cell in cells]):
                rows.append(Row(start[0], cells, start[1]))
            start = None
    except csv.Error as error:
        raise PatternError(
            f"Line {start and start[0]} of the {what} cannot be read: {error}. Check its quotes."
        ) from None
    return rows, separator


def separator_in(text: str) -> str | None:
    return next((mark for mark in _SEPARATORS if mark in text), None)


def _text(data: bytes | str, what: str) -> str:
    if len(data) > MAX_BYTES:
        raise LimitError(f"The {what} is larger than the limit of {MAX_BYTES >> 20} MB.")
    try:
        text = decoded(data)
    except UnicodeDecodeError:
        raise PatternError(f"The {what} is not Unicode text. Save it as UTF-8.") from None
    if "\0" in text:
        raise PatternError(f"The {what} is a binary file, not text.")
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xa0", " "))

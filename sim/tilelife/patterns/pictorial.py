"""The formats that draw or list each cell: plaintext, Life 1.05 and Life 1.06."""

import re
from collections.abc import Iterator

from tilelife.errors import Position
from tilelife.patterns.sheet import Run, Sheet, check_population, whole_number

PICTURE_ROW = re.compile(r"\s*[.Oo*]+\s*$")
COORDINATES = re.compile(r"\s*([-+−]?\d+)(?:\s*[,;]\s*|\s+)([-+−]?\d+)\s*$")

# Three letters that no one would use for cells, in a line that does not start as a row might.
_WORDS = re.compile(r"(?![.*]|o[o.*]).*?(?![box]{3})[^\W\d_]{3}", re.IGNORECASE)

_Row = tuple[int, int, str]


def read_plaintext(lines: list[str]) -> Sheet:
    _count_cells(lines)
    sheet = Sheet()
    rows: list[_Row] = []
    indents: dict[int, Position] = {}
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if text.lower().startswith("!name:"):
            if rows and sheet.name is not None:
                sheet.leave_out_another(Position(number))
                break
            sheet.name = text[6:].strip()
        elif text.startswith(("!", "#")):
            sheet.comments.append(text[1:].strip())
        elif not rows and (sheet.comments or sheet.name) and _WORDS.match(text):
            # The rest of a comment, wrapped by mail or an editor.
            sheet.comments.append(text)
        elif text:
            rows.append((0, len(rows), _picture_row(line, Position(number))))
            indents.setdefault(len(line) - len(line.lstrip()), Position(number))
        elif rows:
            rows.append((0, len(rows), ""))
    if not rows:
        raise Position(len(lines)).error("the file ends before its cells begin")
    if len(indents) > 1 and not any("." in row for _, _, row in rows):
        raise indents[max(indents)].error("if these spaces are dead cells, write them as dots")
    sheet.runs = _picture_runs(rows)
    return sheet


def read_life(lines: list[str]) -> Sheet:
    """Life 1.05 and 1.06, which share their comments and may be mixed."""
    _count_cells(lines)
    sheet = Sheet(origin=(0, 0))
    rows: list[_Row] = []
    x = y = 0
    for number, line in enumerate(lines, 1):
        text, place = line.strip(), Position(number)
        if rows and text.lower().startswith("#life 1.0"):
            sheet.leave_out_another(place)
            break
        if text.startswith("#P"):
            x, y = _coordinates(text[2:], place) if text[2:] else (0, 0)
        elif text.startswith("#"):
            _read_comment(text, place, sheet)
        elif text[:1] in (".", "*", "O", "o"):
            rows.append((x, y, _picture_row(line, place)))
            y += 1
        elif text:
            rows.append((*_coordinates(text, place), "*"))
    if not rows:
        raise Position(len(lines)).error("the file ends before its cells begin")
    sheet.runs = _picture_runs(rows)
    return sheet


def _count_cells(lines: list[str]) -> None:
    drawn = "".join([line for line in lines if not line.lstrip().startswith(("!", "#"))])
    check_population(sum(map(drawn.count, "Oo*")), Position(1))


def _read_comment(text: str, place: Position, sheet: Sheet) -> None:
    if text == "#N":
        sheet.rule = "B3/S23"
    elif re.match(r"#R[\s\d]", text):
        sheet.rule, sheet.rule_place = text[2:].strip(), place
    elif not text.lower().startswith("#life"):
        sheet.remark(text)


def _coordinates(text: str, place: Position) -> tuple[int, int]:
    pair = COORDINATES.match(text)
    if not pair:
        raise place.error(f"expected two whole numbers, x and y, but found {text.strip()[:30]!r}")
    return whole_number(pair[1], "x", place), whole_number(pair[2], "y", place)


def _picture_row(line: str, place: Position) -> str:
    row = line.strip()
    if fault := re.search(r"[^.Oo*]", row):
        raise Position(place.line, line.index(row) + fault.start() + 1).error(
            f"unexpected {fault.group()!r}. A row has only . (dead) and O or * (alive)"
        )
    return row


def _picture_runs(rows: list[_Row]) -> Iterator[Run]:
    for x, y, row in rows:
        for run in re.finditer(r"[^.]+", row):
            yield x + run.start(), y, len(run.group()), 1

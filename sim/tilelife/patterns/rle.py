"""Run-length encoding, as Golly reads and writes it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tilelife.engine.limits import MAX_COORDINATE, MAX_TREE_COORDINATE
from tilelife.errors import LimitError, Position
from tilelife.patterns.sheet import (
    TABLE_START,
    Run,
    Sheet,
    check_population,
    generation_number,
    whole_number,
)

HEADER = re.compile(r"\s*[xX]\s*=")
LINE_WIDTH = 70

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_LETTERED = [prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in _LETTERS][:255]
_STATES = {"b": 0, ".": 0, "o": 1} | {tag: n for n, tag in enumerate(_LETTERED, 1)}
_ITEM = re.compile(r"([0-9]*)([p-y][A-X]|[^0-9])")
_FAULT = re.compile(r"[^0-9boxy.$A-X\s](?!(?<=[p-w])\s*[A-X])|y\s*[P-X]")
_ALL_LIVE = str.maketrans(_LETTERS, "o" * len(_LETTERS), "pqrstuvwxy")
_SHAPES = _ALL_LIVE | str.maketrans("012345678", "9" * 9)
_LONGEST_COUNT = 13
# A header, the join of two rows, or the end of a pattern: what words are unlikely to hold.
_MORE_CELLS = re.compile(
    r"^\s*[xX]\s*=\s*\d+\s*,|[bo.A-X]\d{0,9}\$\d{0,9}[bo.A-X]|\b[\dbo]{0,70}o!|^[.O*]{3,}\s*$"
)


def read_rle(lines: list[str]) -> Sheet:
    sheet = Sheet()
    lines = _before_table(lines, sheet)
    # One entry for each line, so that a place in the body is a place in the file.
    body: list[str] = []
    header_at = _find_header(lines)
    ended = has_begun = False
    for index, line in enumerate(lines):
        data = ""
        if line.lstrip().startswith("#"):
            _read_comment(line.strip(), Position(index + 1), sheet)
        elif index < header_at:
            sheet.comments += [line.strip()] if line.strip() else []
        elif not has_begun and header_at < 0 and re.match(r"\s*!\s*\S", line):
            sheet.comments.append(line.strip()[1:].strip())
        else:
            data = _read_header(line, Position(index + 1), sheet) if index == header_at else line
            data, mark, after = data.partition("!")
            ended, has_begun = bool(mark), has_begun or bool(data.strip())
        body.append(data)
        if ended:
            _read_tail([after, *lines[index + 1 :]], index + 1, sheet, has_begun)
            break
    text = "\n".join(body)
    if not ended and not text.strip() and (header_at < 0 or sheet.stated_size != (0, 0)):
        raise Position(len(lines)).error("the file ends before its cells begin")
    needs_cells = header_at < 0 and "$" not in text and not ended
    sheet.runs = _runs(text, sheet, ended, needs_cells)
    return sheet


def _before_table(lines: list[str], sheet: Sheet) -> list[str]:
    """A rule table may follow the cells. Only the first is kept, as in Golly."""
    starts = (n for n, line in enumerate(lines) if TABLE_START.match(line))
    if (start := next(starts, None)) is None:
        return lines
    sheet.enclose(start + 1, lines[start : next(starts, None)])
    return lines[:start]


def _read_tail(lines: list[str], first: int, sheet: Sheet, has_cells: bool) -> None:
    """What follows the !. Its comments are the pattern's, unless they head another."""
    comments = []
    for number, line in enumerate(lines, first):
        if line.lstrip().startswith("#"):
            comments.append((line.strip(), Position(number)))
        elif _MORE_CELLS.search(line):
            if not has_cells:
                raise Position(first).error("this ! ends the pattern before its cells begin")
            sheet.leave_out_another(Position(number))
            return
    for comment, place in comments:
        _read_comment(comment, place, sheet)


def _find_header(lines: list[str]) -> int:
    """The header's index, or -1. Words above it are a title, but cells above it are a pattern."""
    for index, line in enumerate(lines):
        if HEADER.match(line):
            return index
        has_cells = "$" in line or "o!" in line
        if has_cells and "#" not in line and not _FAULT.search(line.partition("!")[0]):
            break
    return -1


def _read_comment(line: str, place: Position, sheet: Sheet) -> None:
    if line.startswith("#CXRLE"):
        if position := re.search(r"Pos\s*=\s*([^,\s]*)\s*,?\s*(\S*)", line):
            what, parts = "each half of Pos", position.groups()
            x, y = (whole_number(part, what, place, MAX_TREE_COORDINATE) for part in parts)
            sheet.origin = x, y
        if generation := re.search(r"Gen\s*=\s*(\S*)", line):
            sheet.generation = generation_number(generation[1], place)
    elif re.fullmatch(r"#TILES(\s+h[0-9a-f]*)+", line):
        sheet.tiles += line.split()[1:]
    elif re.match(r"#r[\s\d]", line):
        if not sheet.rule:
            sheet.rule, sheet.rule_place = line[2:].strip(), place
    else:
        sheet.remark(line)


def _read_header(line: str, place: Position, sheet: Sheet) -> str:
    """Gives the cells that follow on the same line, as when a paste has lost its line breaks."""
    cells = re.search(r"(?<=\s)[^\s$!]*[$!]", line)
    end = cells.start() if cells else len(line)
    # A MAP's padding is no key's equals sign.
    header = re.sub(r"(?i)(map[a-z0-9+/]{6,86})==", r"\1", line[:end])
    _, *pieces = re.split(r"(?i)(?<![a-z])([a-z]+)\s*=", header.replace(">=", "≥"))
    fields = {}
    for key, value in zip(pieces[::2], pieces[1::2], strict=True):
        if key.lower() in fields:
            raise place.error(f"the header gives {key[:30]} twice")
        # A rule may end in a comma of its own, so only one is taken off.
        fields[key.lower()] = value.strip().removesuffix(",").strip().replace("≥", ">=")
    if "y" not in fields:
        raise place.error("the header has no y. It should look like x = 3, y = 3, rule = B3/S23")
    sheet.stated_size = (
        whole_number(fields.pop("x"), "the header's x", place, 10**18),
        whole_number(fields.pop("y"), "the header's y", place, 10**18),
    )
    if rule := fields.pop("rule", None):
        sheet.rule, sheet.rule_place = rule, place
    sheet.extension = fields
    return " " * end + line[end:]


def _runs(body: str, sheet: Sheet, ended: bool, needs_cells: bool) -> Iterator[Run]:
    start = _place_in(body, len(body) - len(body.lstrip()))
    check_population(body.count("o"), start, at_least=True)
    if fault := _FAULT.search(body):
        raise _place_in(body, fault.start()).error(
            f"unexpected {fault.group()!r}. RLE has counts, b (dead), o (alive), A to X (other "
            "states), $ (end of row) and ! (end)"
        )
    # Old two-state files mark some live cells with x and y.
    items = re.sub("[xy](?![A-X])", "o", "".join(body.split()))
    if (sheet.states or 2) == 2 and _has_stray_capitals(items):
        items = items.lower()
    _check_size(body, items, start)
    end = _place_in(body, len(body.rstrip()) - 1)
    if items[-1:].isdigit():
        raise end.error("this count has nothing after it, so the pattern may be cut off")
    if needs_cells and not re.search("[oA-X]", items):
        raise start.error("this is not a pattern in any format that we read")
    x = y = widest = 0
    for item in _ITEM.finditer(items):
        digits, tag = item.groups()
        length = int(digits or 1) or 1
        if tag == "$":
            x, y, widest = 0, y + length, max(widest, x)
            continue
        if state := _STATES[tag]:
            yield x, y, length, state
        x += length
    if not ended:
        _check_whole(sheet, Position(end.line), x, y + (x > 0), max(widest, x))


def _check_whole(sheet: Sheet, end: Position, last_row: int, rows: int, columns: int) -> None:
    """With no !, only the header's size can show whether the text was cut."""
    width, height = sheet.stated_size
    for has, needs, what in (rows, height, "rows"), (columns, width, "columns"):
        if has < needs:
            raise end.error(
                f"the pattern is cut off: it has no !, and only {has:,} of its {needs:,} {what}. "
                "To open this much of it, end it with !"
            )
    if rows == height and 0 < last_row < width:
        cause = "the last row is short and has no ! after it, so it may be cut off"
        sheet.warnings.append(end.message(cause))


def _has_stray_capitals(items: str) -> bool:
    """Whether B and O stand for b and o, as a phone types them, and not for states 2 and 15."""
    has_two_state_letter = "o" in items or "b" in items or ("B" in items and "O" in items)
    return has_two_state_letter and not re.search("[.AC-NP-Xp-y]", items)


def _check_size(body: str, items: str, start: Position) -> None:
    """Counts the cells with whole-string operations, which are quick enough for any file."""
    shape = items.translate(_SHAPES)
    if "9" * (_LONGEST_COUNT + 1) in shape:
        long = re.search(rf"(?:[0-9]\s*){{{_LONGEST_COUNT + 1}}}", body)
        raise _place_in(body, long.start() if long else 0).error(
            f"this count has more than {_LONGEST_COUNT} digits, which is the limit", LimitError
        )
    runs = shape.count("o")
    check_population(runs, start, at_least=True)
    # Reversed, each run starts with a fixed letter, and the search can skip to it.
    backwards = items.translate(_ALL_LIVE)[::-1]
    counts = Counter(re.findall("o([0-9]+)", backwards))
    extra = sum(max(int(count[::-1]) - 1, 0) * times for count, times in counts.items())
    check_population(runs + extra, start)
    for gap in re.finditer("9{10,}", shape) if "9" * 10 in shape else ():
        if int(items[gap.start() : gap.end()]) > 2 * MAX_COORDINATE:
            raise start.error(f"a gap takes it beyond the limit of {MAX_COORDINATE:,}", LimitError)


def _place_in(body: str, offset: int) -> Position:
    return Position(body.count("\n", 0, offset) + 1, offset - body.rfind("\n", 0, offset))


def encode(cells: Iterable[tuple[int, int, int]], multistate: bool) -> str:
    """The body for (y, x, state) cells in reading order, none of them left of or above (0, 0)."""
    tags = [".", *_LETTERED] if multistate else ["b", "o"]
    items: list[str] = []
    x = y = length = running = 0

    def add(count: int, tag: str) -> None:
        if count:
            items.append(f"{count}{tag}" if count > 1 else tag)

    for row, column, state in cells:
        if (row, column, state) != (y, x, running):
            add(length, tags[running])
            add(row - y, "$")
            add(column - (x if row == y else 0), tags[0])
            length, running = 0, state
        x, y, length = column + 1, row, length + 1
    add(length, tags[running])
    lines = [""]
    for item in [*items, "!"]:
        if len(lines[-1]) + len(item) > LINE_WIDTH:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines)

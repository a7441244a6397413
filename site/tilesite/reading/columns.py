"""The numbers or dates in a sheet's column, however a spreadsheet has spelled them.

Every spelling is tried on a whole column. If two fit and disagree, the author is asked.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from tilesite.reading.sheets import Spreadsheet

BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
ADVICE = "Correct it, leave it blank, or name other columns in x and y."
LARGEST = 1e100
DECIMALS = {"point": ".", "comma": ","}
_DAYS = ["%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y"]
_DAYS += "%b %d, %Y", "%B %d, %Y", "%Y-%m"
_DAYS += tuple(
    f"%{first}{mark}%{second}{mark}%{year}"
    for first, second in ("dm", "md")
    for mark in "/-"
    for year in "Yy"
)
DATE_FORMATS = [
    day + time for day in _DAYS for time in ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
]


def _spelling(decimal: str) -> re.Pattern[str]:
    group = "[ '’.,]".replace(decimal, "")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?P<before>[$€£¥]?) ?(?P<inner>-?)(?=[{decimal}]?\d)(?P<whole>{whole}|)"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?:[eE](?P<power>[-+]?\d{{1,4}}))? ?(?P<after>[%$€£¥]?)"
    )


SPELLINGS = {name: _spelling(mark) for name, mark in DECIMALS.items()}


class Amount(NamedTuple):
    """50% is 0.5, with the unit %."""

    value: float
    unit: str


def quantity(text: str, decimal: str) -> Amount | None:
    # Accountants put a negative number in brackets.
    text = re.sub(r"^\((.*)\)$", r"-\1", text).replace("−", "-")
    found = SPELLINGS[decimal].fullmatch(text) if len(text) < 400 else None
    if not found or (found["sign"] and found["inner"]) or (found["before"] and found["after"]):
        return None
    unit, whole = found["before"] or found["after"], re.sub(r"\D", "", found["whole"])
    power = int(found["power"] or 0) - 2 * (unit == "%")
    sign = found["sign"] or found["inner"]
    return Amount(float(f"{sign}0{whole}.{found['fraction'] or 0}e{power}"), unit)


def filled(sheet: Spreadsheet, index: int) -> list[tuple[int, str]]:
    return [(line, text) for line, text in sheet.column(index) if text.lower() not in BLANKS]


def is_numeric(sheet: Spreadsheet, index: int) -> bool:
    """Whether half of it is, so that a slip is reported and does not turn numbers into names."""
    cells = filled(sheet, index)
    count = sum(any(quantity(text, each) for each in DECIMALS) for _, text in cells)
    return 2 * count >= len(cells) > 0


def decimal_of(sheet: Spreadsheet, indices: Collection[int]) -> str:
    """Whether these columns have decimal points or commas."""
    if not sheet.delimiter:
        return "point"
    doubt = None
    for line, text in sorted(cell for index in indices for cell in filled(sheet, index)):
        point, comma = (quantity(text, each) for each in DECIMALS)
        if bool(point) != bool(comma):
            return "point" if point else "comma"
        if point != comma:
            doubt = doubt or (line, text)
    # Where commas are decimal, spreadsheets part their cells with something else.
    if doubt and sheet.delimiter != ",":
        raise sheet.error(
            doubt[0],
            f"The mark in {doubt[1]!r} may be decimal, or may part thousands. "
            "Give the figure the option decimal: point, or decimal: comma.",
        )
    return "point"


def numbers(sheet: Spreadsheet, index: int, decimal: str) -> tuple[list[float | None], str]:
    """A value for each row, or None for a blank, and the unit that they share."""
    values: dict[int, float] = {}
    unit, heading = None, sheet.headings[index]
    for line, text in filled(sheet, index):
        said = f"{text!r:.40}, under {heading!r:.40},"
        if not (found := quantity(text, decimal)):
            is_other = any(quantity(text, each) for each in DECIMALS)
            why = f" with a decimal {decimal}, as the rest are" if is_other else ""
            raise sheet.error(line, f"{said} is not a number{why}. {ADVICE}")
        if found.value and not 1 / LARGEST <= abs(found.value) <= LARGEST:
            raise sheet.error(line, f"{said} is beyond a chart's range of 1e-100 to 1e100.")
        if found.value and unit not in (None, found.unit):
            message = f"{said} has {found.unit or 'no unit'}, and those above {unit or 'none'}."
            raise sheet.error(line, f"{message} Write them all alike.")
        values[line], unit = found.value, found.unit if found.value else unit
    return [values.get(line) for line, _ in sheet.rows], unit or ""


def dates(sheet: Spreadsheet, index: int) -> list[datetime | None] | None:
    """A date for each row, or None if this is not a column of dates."""
    cells = filled(sheet, index)
    formats = [form for form in ("", *DATE_FORMATS) if any(_date(it, form) for _, it in cells[:2])]
    readings = [{line: _date(text, form) for line, text in cells} for form in formats]
    best = max(readings, key=lambda reading: sum(map(bool, reading.values())), default={})
    # A name may look like a date, as the tiling 3.12.12 does.
    if 2 * sum(map(bool, best.values())) <= len(cells):
        return None
    whole = [reading for reading in readings if all(reading.values())]
    for line, text in cells:
        if not best[line]:
            raise sheet.error(line, f"{text!r:.40} is not a date like the others. Correct it.")
        if any(reading[line] != best[line] for reading in whole):
            message = f"In {text!r}, the day may come first or the month."
            raise sheet.error(line, f"{message} Write the dates as 2024-01-31.")
    return [best.get(line) for line, _ in sheet.rows]


def _date(text: str, form: str) -> datetime | None:
    """The empty format is ISO 8601. A time that has a zone is given in UTC."""
    with suppress(ValueError, OverflowError):
        if form:
            return datetime.strptime(text, form)
        if text[4:5] == "-":
            date = datetime.fromisoformat(text)
            return date.astimezone(UTC).replace(tzinfo=None) if date.tzinfo else date
    return None

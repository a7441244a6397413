"""Lines, points or bars, from a CSV file or from a value that the page's cells made."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time
from typing import NamedTuple

from tilelife.errors import LimitError
from tilelife.user_input import name_key
from tilesite.computing.charts import axes
from tilesite.computing.charts.chart import DataChart, Datum, Series
from tilesite.computing.context import Figure
from tilesite.mistakes import suggestion
from tilesite.reading import columns
from tilesite.reading.options import Options
from tilesite.reading.sheets import Spreadsheet
from tilesite.toolchain.language import listed, phrase

OPTIONS = "data", "marks", "x", "y", "by", "x-label", "y-label", "log", "percent", "decimal"
MAX_SERIES = 8
MAX_BARS = 500
MAX_VALUES = 40_000


class Across(NamedTuple):
    """Each row's place along the foot, the name of each place, and their axis."""

    places: Sequence[float]
    names: dict[float, str]
    axis: axes.ChartAxis
    has_numbers: bool


def render(figure: Figure) -> dict[str, object]:
    figure.needs.entries.add("styles/chart")
    if figure.sheet is None:
        raise figure.options.error("data", "Give data: a CSV file, or a value that a cell made.")
    return {"chart": chart_of(figure.sheet, figure.options)}


def chart_of(sheet: Spreadsheet, options: Options) -> DataChart:
    marks = options.choice("marks", ("lines", "points", "bars"), "lines")
    log, percent = (options.some_of(name, ("x", "y"), "") for name in ("log", "percent"))
    sheet, x, ys, by = _columns(sheet, options)
    if "decimal" in options:
        decimal = options.choice("decimal", columns.DECIMALS)
    else:
        decimal = columns.decimal_of(
            sheet, [it for it in (x, *ys) if columns.is_numeric(sheet, it)]
        )
    across = _across(sheet, x, decimal, marks, "x" in log, "x" in percent)
    if "x" in log and (marks == "bars" or not across.has_numbers):
        raise options.error("log", "Only lines or points against numbers can have log: x.")

    series: dict[str, list[Datum]] = {}
    units, seen = set(), set()
    groups = [""] * len(sheet.rows) if by is None else [text for _, text in sheet.column(by)]
    for y in ys:
        values, unit = columns.numbers(sheet, y, decimal)
        units.add(unit := "%" if "y" in percent else unit)
        if "y" in log:
            _need_positive(sheet, y, values)
        for (line, _), group, place, value in zip(
            sheet.rows, groups, across.places, values, strict=True
        ):
            name = ", ".join(filter(None, [group, sheet.headings[y] * (len(ys) > 1 or not group)]))
            if marks != "points" and (name, place) in seen:
                message = f"{across.names[place]!r:.40} comes twice under {sheet.headings[x]!r}."
                advice = "Give marks: points, or name in by: the column that tells the rows apart."
                raise sheet.error(line, f"{message} {advice}")
            seen.add((name, place))
            text = "" if value is None else axes.written(value, unit)
            series.setdefault(name, []).append(Datum(place, value, text))
    if len(units) > 1:
        raise options.error("y", "These columns differ in their units. Name fewer in y.")
    heights = [it.y for data in series.values() for it in data if it.y is not None]
    if not heights:
        raise options.error("y", f"{sheet.name} has no numbers to plot.")
    most = MAX_BARS if marks == "bars" else MAX_VALUES
    if len(series) > MAX_SERIES or len(heights) > most:
        raise LimitError(
            f"A chart of {marks} may have {MAX_SERIES} series and {most:,} values, and this has "
            f"{len(series):,} and {len(heights):,}. Name fewer columns in y, or give fewer rows."
        )

    names = list(across.names.values())
    sideways = marks == "bars" and not across.has_numbers and not axes.fits(names)
    usual = listed(sheet.headings[y] for y in ys)
    return DataChart(
        marks,
        options.get("x-label", sheet.headings[x]),
        options.get("y-label", usual),
        across.axis,
        _up(heights, units.pop(), marks, "y" in log, sideways),
        [Series(name, sorted(data, key=lambda it: it.x)) for name, data in series.items()],
        across.names,
        sideways,
    )


def _columns(
    sheet: Spreadsheet, options: Options
) -> tuple[Spreadsheet, int, list[int], int | None]:
    """The columns x, y and by. A lone column is plotted against its rows, counted from 0."""
    if len(sheet.headings) == 1:
        # A blank line in one column is a missing value.
        rows = [(line, [str(line - sheet.rows[0][0]), *cells]) for line, cells in sheet.rows]
        sheet = replace(sheet, headings=[phrase("row"), *sheet.headings], rows=rows)
    headings = sheet.headings

    def index(option: str, name: str) -> int:
        exact = [n for n, it in enumerate(headings) if it == name]
        found = exact or [
            n for n, it in enumerate(headings) if name_key(it) == name_key(name) != ""
        ]
        if not found:
            message = f"{sheet.name} has no column {name!r}. {suggestion(name, headings)}"
            raise options.error(option, message)
        if len(found) > 1:
            raise options.error(option, f"{sheet.name} has two columns {name!r}. Rename one.")
        return found[0]

    by = index("by", options["by"]) if "by" in options else None
    named = [
        index("y", name.strip())
        for line in options.lines("y", "")
        for name in ([line] if line in headings else line.split(","))
    ]
    free = [n for n in range(len(headings)) if n not in (by, *named) and columns.filled(sheet, n)]
    # pandas and R number their rows in a column with no heading.
    if len(free) > (1 if named else 2) and not headings[free[0]] and _counts(sheet, free[0]):
        free.pop(0)
    if "x" not in options and not free:
        raise options.error("x", f"{sheet.name} has no column left for x. Name one.")
    x = index("x", options["x"]) if "x" in options else free[0]
    ys = named or [n for n in free if n != x and _has_digits(sheet, n)]
    if not ys:
        raise options.error("data", f"{sheet.name} has no column of numbers beside its x.")
    return sheet, x, [index("y", headings[y]) for y in dict.fromkeys(ys)], by


def _counts(sheet: Spreadsheet, index: int) -> bool:
    return all(text.isdecimal() for _, text in sheet.column(index))


def _has_digits(sheet: Spreadsheet, index: int) -> bool:
    """A column that is meant for numbers is never passed over because some are misspelled."""
    return any(re.match(r"\W{0,3}\d", text) for _, text in sheet.column(index))


def _across(
    sheet: Spreadsheet, x: int, decimal: str, marks: str, log: bool, percent: bool
) -> Across:
    cells = sheet.column(x)
    for line, text in cells:
        if not text:
            raise sheet.error(line, f"This row has nothing under {sheet.headings[x]!r:.40}.")
    places: list[float | None]
    if dates := columns.dates(sheet, x):
        timespec = None if all(it.time() == time() for it in dates if it) else " "
        places = [axes.seconds_of(it) if it else None for it in dates]
        texts = [str(it if timespec or not it else it.date()) for it in dates]
    elif columns.is_numeric(sheet, x) and (marks != "bars" or _is_all_numbers(sheet, x, decimal)):
        places, unit = columns.numbers(sheet, x, decimal)
        is_years = all(re.fullmatch(r"(1[5-9]|2[01])\d\d", text) for _, text in cells)
        unit = "%" if percent else "year" if is_years else unit
        texts = [axes.written(it or 0, unit) for it in places]
        if log:
            _need_positive(sheet, x, places)
    else:
        texts = [text for _, text in cells]
        return _by_name(texts, list(dict.fromkeys(texts)), False)

    known = [it for it in places if it is not None]
    if None in places:
        line, text = cells[places.index(None)]
        raise sheet.error(line, f"{text!r} has no place along {sheet.headings[x]!r:.40}.")
    names = dict(sorted(zip(known, texts, strict=True)))
    if marks == "bars":
        return _by_name(texts, list(dict.fromkeys(names.values())), True)
    if dates:
        return Across(known, names, axes.dated(known), not log)
    axis = (axes.logarithmic if log else axes.linear)(known, unit, across=True)
    return Across(known, names, axis, True)


def _is_all_numbers(sheet: Spreadsheet, index: int, decimal: str) -> bool:
    """If not, bars may still be named 1, 2 and 3 or more."""
    return all(columns.quantity(text, decimal) for _, text in sheet.column(index))


def _by_name(texts: list[str], order: list[str], has_numbers: bool) -> Across:
    places = {name: place for place, name in enumerate(order)}
    return Across(
        [places[it] for it in texts], dict(enumerate(order)), axes.named(order), has_numbers
    )


def _up(heights: list[float], unit: str, marks: str, log: bool, sideways: bool) -> axes.ChartAxis:
    low, high = min(heights), max(heights)
    if log:
        # The shortest bar must have some length.
        return axes.logarithmic(
            [low / 1.5 if marks == "bars" else low, high], unit, across=sideways
        )
    from_zero = marks == "bars" or 0 < low < high / 2
    return axes.linear([*heights, 0] if from_zero else heights, unit, across=sideways)


def _need_positive(sheet: Spreadsheet, index: int, values: Sequence[float | None]) -> None:
    for (line, text), value in zip(sheet.column(index), values, strict=True):
        if value is not None and value <= 0:
            raise sheet.error(line, f"{text} has no logarithm. Leave it blank, or remove log.")

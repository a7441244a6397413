"""Where values lie along an axis, and the round ones that label it. Labels must fit a phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count
from math import ceil, floor, log10

from tilesite.toolchain.language import renumbered

# How many characters fit along the foot of a chart on a phone.
ROOM = 44
MOST_TICKS = 7
EPOCH = datetime(1970, 1, 1)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class ChartAxis:
    low: float
    high: float
    ticks: Ticks
    scale: Callable[[float], float] = float

    def percent(self, value: float) -> float:
        """How far along it a value lies."""
        low, high = self.scale(self.low), self.scale(self.high)
        return round(100 * (self.scale(value) - low) / (high - low), 2)


def written(
    value: float | Decimal, unit: str = "", places: int | None = None, *, powers: bool = False
) -> str:
    """A number in the page's language: to so many places, or else with up to 15 figures."""
    number = Decimal(f"{abs(value):.15g}").scaleb(2 * (unit == "%")).normalize()
    if abs(number) not in (0, 1) and (powers or not -7 <= number.adjusted() < 15):
        figures, power = number.scaleb(-number.adjusted()), str(number.adjusted())
        text = f"{renumbered(f'{figures:f}')}×" * (figures != 1) + "10"
        text += power.translate(_SUPERSCRIPTS) + "%" * (unit == "%")
    else:
        text = format(number, ",f" if places is None else f",.{places}f")
        text = text.replace(",", "") if unit == "year" else renumbered(text + "%" * (unit == "%"))
    return "−" * (value < 0) + unit * (unit not in ("%", "year")) + text


def fits(labels: Sequence[str]) -> bool:
    return len(labels) * (max(map(len, labels), default=0) + 1.5) <= ROOM


def linear(values: Sequence[float], unit: str = "", *, across: bool) -> ChartAxis:
    """An upright axis ends at ticks. One that runs `across` ends at the values."""
    low, high = min(values), max(values)
    if high - low <= 1e-12 * abs(high):
        low, high = low - (abs(low) / 10 or 0), high + (abs(high) / 10 or 1)
    least = floor(log10((high - low) / MOST_TICKS))
    is_whole = unit != "%" and all(value == int(value) for value in values) and high - low >= 1
    powers = count(max(least, 0) if is_whole else least)
    vast = not 1e-5 < max(-low, high) < 1e9
    ticks: Ticks = []
    for step in (Decimal(size).scaleb(power) for power in powers for size in (1, 2, 5)):
        ends = Decimal(f"{low:.15g}") / step, Decimal(f"{high:.15g}") / step
        first, last = (ceil(ends[0]), floor(ends[1])) if across else (floor(ends[0]), ceil(ends[1]))
        if last - first >= MOST_TICKS:
            continue
        if ticks and last <= first:
            break
        places = max(0, -step.adjusted() - 2 * (unit == "%"))
        ticks = [
            (float(n * step), written(n * step, unit, places, powers=vast))
            for n in range(first, last + 1)
        ]
        if not across or fits([text for _, text in ticks]):
            break
    return ChartAxis(low, high, ticks) if across else ChartAxis(ticks[0][0], ticks[-1][0], ticks)


def logarithmic(values: Sequence[float], unit: str = "", *, across: bool) -> ChartAxis:
    low, high = min(values), max(values)
    if high <= low * (1 + 1e-9):
        low, high = low / 2, high * 2
    bottom, top = floor(log10(low)), ceil(log10(high))
    choices = [((1, 2, 5), 1), ((1, 3), 1), *(((1,), stride) for stride in range(1, 300))]
    for sizes, stride in choices:
        powers = range(bottom // stride * stride, top + stride + 1, stride)
        rounds = [float(f"{size}e{power}") for power in powers for size in sizes]
        first = max((it for it in rounds if it <= low), default=low)
        last = min(it for it in rounds if it >= high)
        ticks = [
            (it, written(it, unit, powers=not -6 < bottom <= top < 7))
            for it in rounds
            if first <= it <= last
        ]
        if len(ticks) <= MOST_TICKS and (
            not across or len(ticks) <= 3 or fits([text for _, text in ticks])
        ):
            break
    return ChartAxis(first, last, ticks, log10)


def named(names: Sequence[str]) -> ChartAxis:
    """The first name is at 0, the next at 1, and so on. As many are labelled as will fit."""
    short = [name if len(name) <= 20 else f"{name[:19]}…" for name in names]
    stride = next(n for n in count(1) if fits(short[::n]))
    return ChartAxis(-0.5, len(names) - 0.5, [*enumerate(short)][::stride])


def seconds_of(date: datetime) -> float:
    return (date - EPOCH).total_seconds()


def dated(values: Sequence[float]) -> ChartAxis:
    """Of seconds. Ticks fall on whole years, months, days, hours, minutes or seconds."""
    low, high = min(values), max(values)
    first, last = (EPOCH + timedelta(seconds=it) for it in (low, high))
    if high == low:
        return ChartAxis(low - 1, high + 1, [(low, f"{first:%Y-%m-%d}")])
    for step in (1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 86_400, 172_800, 604_800, 1_209_600):
        marks = range(ceil(low / step) * step, floor(high) + 1, step)
        form = "%H:%M:%S" if step < 60 else "%H:%M" if step < 86_400 else "%Y-%m-%d"
        if len(marks) <= MOST_TICKS:
            ticks: Ticks = [(it, f"{EPOCH + timedelta(seconds=it):{form}}") for it in marks]
            if fits([text for _, text in ticks]):
                return ChartAxis(low, high, ticks)
    for step in (1, 2, 3, 6, *(12 * size * 10**power for power in range(4) for size in (1, 2, 5))):
        months = [n for n in range(12 * first.year, 12 * last.year + 12) if n % step == 0]
        days = [datetime(n // 12, n % 12 + 1, 1) for n in months]
        form = "%Y-%m" if step < 12 else "%Y"
        ticks = [(seconds_of(day), f"{day:{form}}") for day in days if first <= day <= last]
        if fits([text for _, text in ticks]):
            break
    return ChartAxis(low, high, ticks)

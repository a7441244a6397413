"""A chart's marks, in percentages of its plot, which stretches while its words keep their size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tilesite.computing.charts.axes import ROOM, ChartAxis

# A line with more points than this is told from others by its dashes alone.
MOST_MARKED = 30


class Datum(NamedTuple):
    """A `y` of None leaves a gap. `text` is `y` as the table gives it."""

    x: float
    y: float | None
    text: str
    margin: float = 0


class Series(NamedTuple):
    name: str
    data: Sequence[Datum]


@dataclass(frozen=True)
class DataChart:
    """`marks` is lines, points or bars. `rows` names each x, for the table."""

    marks: str
    x_label: str
    y_label: str
    x: ChartAxis
    y: ChartAxis
    series: Sequence[Series]
    rows: dict[float, str]
    # Bars whose names are too long to stand under them lie on their sides.
    sideways: bool = False

    @property
    def margins(self) -> tuple[float, float]:
        """In characters: what labels need to the left of the plot, and to its right."""
        foot = self.y if self.sideways else self.x
        left = [0.0, *(len(text) for _, text in self.y.ticks if not self.sideways)]
        right = [0.0]
        for value, text in foot.ticks:
            before = ROOM * foot.percent(value) / 200
            left.append(len(text) / 2 - before - 1)
            right.append(len(text) / 2 - (ROOM / 2 - before) - 1)
        return round(max(left), 1), round(max(right), 1)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.x.percent(x), round(100 - self.y.percent(y), 2)

    def _runs(self, series: Series) -> list[list[tuple[float, float]]]:
        runs = groupby(series.data, lambda datum: datum.y is None)
        return [[self.at(it.x, it.y) for it in run if it.y is not None] for _, run in runs]

    def path(self, series: Series) -> str:
        runs = (" ".join(f"{x:g},{y:g}" for x, y in run) for run in self._runs(series))
        return "".join(f"M{run}" for run in runs if run)

    def is_marked(self, series: Series) -> bool:
        return self.marks == "points" or len(series.data) <= MOST_MARKED

    def points(self, series: Series) -> list[tuple[float, float]]:
        """Those that get a marker, as one between two gaps always does."""
        runs = self._runs(series)
        return [point for run in runs if len(run) == 1 or self.is_marked(series) for point in run]

    def intervals(self, series: Series) -> Iterator[tuple[float, float, float]]:
        for x, y, _, margin in series.data:
            if margin and y is not None:
                yield *self.at(x, y - margin), self.at(x, y + margin)[1]

    def bars(self, number: int) -> Iterator[tuple[float, ...]]:
        """The left, top, width and height of each bar of one series."""
        band = 100 / len(self.rows)
        # On its side, a group leaves room above for its name.
        share = len(self.series) / (len(self.series) + 1.6) if self.sideways else 0.76
        margin = 1.25 / (len(self.series) + 1.6) if self.sideways else 0.12
        thickness = band * share / len(self.series)
        base = self.y.percent(max(0, self.y.low))
        for x, y, *_ in self.series[number].data:
            if y is not None:
                start = band * (x + margin) + thickness * number
                low, high = sorted((base, self.y.percent(y)))
                upright = start, 100 - high, thickness, high - low
                box = (low, start, high - low, thickness) if self.sideways else upright
                yield tuple(round(it, 2) for it in box)

    def table(self) -> Iterator[tuple[str, list[str]]]:
        """A row for each x, or several where points share one."""
        found: dict[float, list[list[str]]] = {x: [[] for _ in self.series] for x in self.rows}
        for number, series in enumerate(self.series):
            for datum in series.data:
                found[datum.x][number].append(datum.text)
        for x, columns in found.items():
            for n in range(max(map(len, columns))):
                yield self.rows[x], [texts[n] if n < len(texts) else "" for texts in columns]

"""How long Life soups last and what they leave, on squares and on two Penrose tilings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from tilelab.patch_findings import CONFIDENCE, findings
from tilesite.computing.charts.axes import ChartAxis, linear, logarithmic, written
from tilesite.computing.charts.chart import DataChart, Datum, Series
from tilesite.computing.context import Figure
from tilesite.toolchain.language import phrase, translated

OPTIONS = ()

NAMES = {"square": "squares", "penrose-rhomb": "rhombs", "penrose-kite-dart": "kites and darts"}


def render(figure: Figure) -> dict[str, object]:
    figure.needs.entries.add("styles/chart")
    title = phrase("Generations until it repeats")
    lifetimes = _chart(title, "lifetime", "", 0, lambda ys: logarithmic(ys, across=False))
    title = phrase("Tiles left alive")
    ash = _chart(title, "ash", "%", 2, lambda ys: linear([0, *ys], "%", across=False))
    return {"charts": [lifetimes, ash]}


def _chart(
    title: str,
    what: Literal["lifetime", "ash"],
    unit: str,
    places: int,
    axis_of: Callable[[list[float]], ChartAxis],
) -> DataChart:
    data: dict[str, list[Datum]] = {tiling: [] for tiling in NAMES}
    ends: list[float] = []
    for record in findings()["ash"]:
        mean, margin = record[what][0], record[what][1] * CONFIDENCE
        text = " ± ".join(written(it, unit, places) for it in (mean, margin))
        data[record["tiling"]].append(Datum(record["density"], mean, text, margin))
        ends += mean - margin, mean + margin
    rows = {it.x: written(it.x, "%") for it in data["square"]}
    across = replace(linear(list(rows), "%", across=True), low=0.05, high=0.75)
    series = [Series(translated(NAMES[tiling]), each) for tiling, each in data.items()]
    return DataChart(
        "lines", phrase("alive at the start"), title, across, axis_of(ends), series, rows
    )

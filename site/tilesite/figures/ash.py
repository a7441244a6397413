"""How long Life soups last and what they leave, on squares and on two Penrose tilings."""

from collections.abc import Callable
from math import log10
from typing import Literal

from tilelab.patch_findings import CONFIDENCE, findings
from tilesite.computing.context import Figure
from tilesite.toolchain.language import phrase, renumbered

OPTIONS = ()

NAMES = {"square": "squares", "penrose-rhomb": "rhombs", "penrose-kite-dart": "kites and darts"}
# The plot's edges, in the units of the template's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 44, 318, 8, 196


def render(figure: Figure) -> dict[str, object]:
    spans, shares = (30, 100, 300, 1000, 3000), (0, 0.01, 0.02, 0.03, 0.04)
    lifetimes = _chart(phrase("Generations until it repeats"), "lifetime", spans, log10, "{:,.0f}")
    ash = _chart(phrase("Tiles left alive"), "ash", shares, float, "{:.0%}", "{:.2%}")
    densities = sorted({record["density"] for record in findings()["ash"]})
    return {
        "charts": [lifetimes, ash],
        "names": NAMES.values(),
        "densities": [(_across(density), renumbered(f"{density:.0%}")) for density in densities],
        "edges": (LEFT, RIGHT, BOTTOM),
    }


def _chart(
    title: str,
    what: Literal["lifetime", "ash"],
    ticks: tuple[float, ...],
    scale: Callable[[float], float],
    tick_format: str,
    exact_format: str = "{:,.0f}",
) -> dict[str, object]:
    def down(value: float) -> float:
        share = (scale(value) - scale(ticks[0])) / (scale(ticks[-1]) - scale(ticks[0]))
        return round(BOTTOM + share * (TOP - BOTTOM), 1)

    series: dict[str, list[object]] = {name: [] for name in NAMES.values()}
    for record in findings()["ash"]:
        mean, margin = record[what][0], record[what][1] * CONFIDENCE
        text = renumbered(f"{exact_format.format(mean)} ± {exact_format.format(margin)}")
        y, low, high = map(down, (mean, mean - margin, mean + margin))
        mark = {"x": _across(record["density"]), "y": y, "low": low, "high": high, "title": text}
        series[NAMES[record["tiling"]]].append(mark)
    labels = [(down(tick), renumbered(tick_format.format(tick))) for tick in ticks]
    return {"title": title, "ticks": labels, "series": series}


def _across(density: float) -> float:
    return round(LEFT + (density - 0.05) / 0.7 * (RIGHT - LEFT), 1)

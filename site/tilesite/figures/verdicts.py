"""A table of how many rules met each of Bays's conditions on each tiling."""

from tilesite.computing.context import Figure
from tilesite.computing.findings import READINGS, sweeps

OPTIONS = ("reading",)


def render(figure: Figure) -> dict[str, object]:
    reading = figure.options.choice("reading", READINGS, "absolute")
    return {"sweeps": sweeps(reading), "zoo": figure.page_url("zoo")}

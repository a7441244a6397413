"""A table of what the three readings make of rules that the reader types."""

from tilelife.live.readings import table
from tilelife.tilings.unit_cell import NEIGHBOURHOODS
from tilesite.computing.context import Figure

OPTIONS = "tiling", "neighbours", "rule", "per-shape"
WIDTH = "wide"


def render(figure: Figure) -> dict[str, object]:
    options = figure.options
    ground = figure.resolver.tiling(options.text("tiling"))
    figure.needs_tiling(ground)
    neighbours = options.choice("neighbours", NEIGHBOURHOODS, "corner")
    rule = options.text("rule", "B3/S23")
    per_shape = options.text("per-shape", rule)
    tables = {}
    for reading, text in ("absolute", rule), ("normalized", rule), ("per-shape", per_shape):
        with options.at(reading if reading in options else "rule"):
            tables[reading] = table(ground.id, neighbours, text, reading, figure.resolver)
    return {
        "ground": {"tiling": ground.id, "neighbours": neighbours},
        "rule": rule,
        "per_shape": per_shape,
        "tables": tables,
    }

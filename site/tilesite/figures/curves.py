"""The mean-field and Derrida curves of a rule that the reader types, beside measurements."""

import re

from markupsafe import Markup, escape

from tilelife.live.curves import Chart, of_fields
from tilelife.tilings import uniform_tilings
from tilesite.computing.context import Figure
from tilesite.toolchain.language import translated

OPTIONS = "tiling", "rule", "neighbours", "reading"
WIDTH = "wide"
WORDS = re.compile("(?<=>)[^<]+")


def render(figure: Figure) -> dict[str, object]:
    first = figure.resolver.tiling(figure.options.text("tiling", "square"))
    fields = {"rule": "B3/S23", **figure.options, "tiling": first.id}
    fields = {name: fields[name] for name in OPTIONS if name in fields}
    choices = list(dict.fromkeys([*uniform_tilings(), first]))
    for choice in choices:
        figure.needs_tiling(choice)
    curves = of_fields(fields, figure.resolver)
    return {
        "fields": fields,
        "choices": choices,
        **curves,
        "charts": Markup("".join(map(_translated, curves["charts"]))),
    }


def _translated(chart: Chart) -> str:
    svg = WORDS.sub(lambda found: escape(translated(found[0])), chart["svg"])
    return svg.replace('aria-label=""', f'aria-label="{escape(translated(chart["label"]))}"')

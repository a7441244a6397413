"""The mean-field and Derrida curves of a rule that the reader types, beside measurements."""

import re

from markupsafe import Markup, escape

from tilelife.live.curves import of_fields
from tilelife.tilings import tiling, uniform_tilings
from tilesite.computing.context import Figure
from tilesite.toolchain.language import retold

OPTIONS = "tiling", "rule", "neighbours", "reading"
WIDTH = "wide"
WORDS = re.compile(r'(?<=aria-label=")[^"]+|(?<=>)[^<]+')


def render(figure: Figure) -> dict[str, object]:
    first = tiling(figure.options.text("tiling", "square"))
    fields = {"rule": "B3/S23", **figure.options, "tiling": first.id}
    fields = {name: fields[name] for name in OPTIONS if name in fields}
    choices = list(dict.fromkeys([*uniform_tilings(), first]))
    for choice in choices:
        figure.needs_tiling(choice)
    curves = of_fields(fields)
    return {
        "fields": fields,
        "choices": choices,
        **curves,
        "charts": Markup(WORDS.sub(_retell, "".join(curves["charts"]))),
    }


def _retell(found: re.Match[str]) -> str:
    return str(escape(retold(found[0])))

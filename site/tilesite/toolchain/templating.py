"""The Jinja environment, with escaping on."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tilesite.toolchain import language


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("tilesite"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals["phrase"] = language.phrase
    for name in ("translated", "renumbered", "grouped", "listed", "capitalised", "bold"):
        jinja.filters[name] = getattr(language, name)
    return jinja


def render(template: str, /, **values: object) -> Markup:
    return Markup(environment().get_template(template).render(values))

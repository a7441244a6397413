"""`{{ name option=value }}`: a number that the simulator computes."""

import shlex

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.computing.context import Context
from tilesite.markdown.prose import Prose, become_html, place_of
from tilesite.mistakes import suggestion
from tilesite.numbers import quantities
from tilesite.reading.options import Options
from tilesite.toolchain.language import grouped


def compute_number(token: Token, prose: Prose) -> None:
    if token.content.split()[:1] == ["python"]:
        raise TileLifeError("This page has no cell to give a value. Add a ```{python} fence.")
    name, options = _read(token)
    if name not in quantities():
        raise TileLifeError(f"There is no number {name!r}. {suggestion(name, quantities())}")
    quantity = quantities()[name]
    options.keep_known(quantity.options, f"The number {name!r}", prose.mistakes)
    context = Context(options, prose.surroundings)
    value = context.run(("number", name), lambda: quantity.compute(context))
    prose.needs.add(context.needs)
    text = grouped(value) if isinstance(value, int) else value
    become_html(token, Markup('<span class="computed">{}</span>').format(text), text)


def _read(token: Token) -> tuple[str, Options]:
    advice = 'Write {{ name option=value option="two words" }}.'
    typed = token.content.translate(str.maketrans("“”\N{NO-BREAK SPACE}", '"" '))
    try:
        name, *pairs = shlex.split(typed)
    except ValueError as error:
        raise TileLifeError(f"This number has no name, or a quote left open. {advice}") from error
    options = Options(place_of(token))
    for pair in pairs:
        key, _, value = pair.partition("=")
        if not (key and value):
            raise TileLifeError(f"{pair!r} is not an option with a value. {advice}")
        options.add(key.lower(), value, options.place)
    return name.lower(), options

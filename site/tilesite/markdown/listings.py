"""Highlighted code: fenced blocks, and `:::code` for the simulator's real source."""

import inspect
import pkgutil
import re
import textwrap
import tomllib
from collections.abc import Callable
from pathlib import Path

from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from tilelife.errors import TileLifeError
from tilesite.markdown.foreign import FENCES
from tilesite.markdown.prose import become_html, place_of
from tilesite.mistakes import warn

OUR_NAME = re.compile(r"(tilelife|tilelab)(\.[A-Za-z_]\w*)+")


def highlight_fence(token: Token) -> None:
    if foreign := FENCES.pattern.match(token.info.strip()):
        raise TileLifeError(FENCES.advice(foreign))
    # Pandoc writes the language as {.python}.
    language = re.search(r"(?<![#\w-])\w[^\s{},]*", token.info)
    if language and language[0] == "mermaid":
        warn(place_of(token), "A diagram is listed, not drawn. Save it as SVG to show it.")
    become_html(token, listing(token.content, language[0] if language else "text"))


def include_code(token: Token) -> None:
    name = token.content
    advice = "Name a module, class or function, such as tilelife.engine.reference.step."
    if not OUR_NAME.fullmatch(name):
        raise TileLifeError(f"{name!r} is not in tilelife or tilelab. {advice}")
    try:
        found = inspect.unwrap(_resolved(name))
        home = getattr(inspect.getmodule(found), "__name__", "")
        code = inspect.getsource(found) if OUR_NAME.fullmatch(home) else None
    except (ImportError, AttributeError, TypeError, OSError):
        code = None
    if code is None:
        raise TileLifeError(f"There is no source code for {name!r}. {advice}")
    become_html(token, listing(textwrap.dedent(code), "python"))


def listing(code: str, language: str) -> Markup:
    try:
        html = Markup(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        html = escape(code)
    # Focusable, so that a keyboard can scroll it sideways.
    return Markup('<pre class="highlight" tabindex="0"><code>{}</code></pre>\n').format(html)


def _resolved(name: str) -> Callable[..., object]:
    """What had this name when the source folder was written, which may have been a release ago."""
    moved = tomllib.loads(Path(__file__).with_name("moved_code.toml").read_text("utf-8"))
    try:
        found: Callable[..., object] = pkgutil.resolve_name(moved.get(name, name))
    except (ImportError, AttributeError):
        old = max((old for old in moved if name.startswith(f"{old}.")), key=len, default="")
        found = pkgutil.resolve_name(moved.get(old, "") + name.removeprefix(old))
    return found

"""What is gathered while one page's tokens become HTML."""

from dataclasses import dataclass, field

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.computing.context import Needs, PageSetting
from tilesite.markdown.macros import Macros
from tilesite.markdown.syntax import parser
from tilesite.mistakes import Mistakes, Place

TEMPLATE_IDS = ("main", "motion", "site-config")


@dataclass
class Prose:
    surroundings: PageSetting
    mistakes: Mistakes
    # Whether this is one file built alone, so that what it refers to may be absent.
    partial: bool = False
    needs: Needs = field(default_factory=Needs)
    macros: Macros = field(default_factory=Macros)
    ids: set[str] = field(default_factory=lambda: set(TEMPLATE_IDS))

    def cell_data(self, expression: str, figure: Token) -> object:
        """What the page's cells make of a figure's option `data`, as lists, dicts and the like."""
        if "data" not in figure.meta:
            raise TileLifeError(f"There is no file {expression!r}, and no cell to give it a value.")
        if isinstance(data := figure.meta["data"], TileLifeError):
            raise data
        return data


def place_of(token: Token) -> Place:
    place: Place = token.meta["place"]
    return place


def become_html(token: Token, html: Markup, text: str = "") -> None:
    """Turn a token into finished HTML, with the plain text that stands for it in titles."""
    token.type = "html_inline"
    token.content = str(html)
    token.meta["text"] = text


def to_html(tokens: list[Token]) -> Markup:
    return Markup(parser().renderer.render(tokens, parser().options, {}))


def plain_text(tokens: list[Token]) -> str:
    pieces = []
    for block in tokens:
        for token in block.children or []:
            if token.type in ("text", "code_inline"):
                pieces.append(token.content)
            else:
                pieces.append(" " if "break" in token.type else token.meta.get("text", ""))
        pieces.append(" ")
    return " ".join("".join(pieces).split())

"""Pictures, tables and equations with a number and a caption: figures that compute nothing."""

from itertools import takewhile

from markdown_it.token import Token
from markupsafe import Markup

from tilelife.errors import TileLifeError
from tilesite.figures import WIDTHS
from tilesite.markdown.labelling import PARAGRAPH as PARAGRAPH
from tilesite.markdown.prose import Prose, plain_text, to_html
from tilesite.reading.options import Options
from tilesite.toolchain import templating
from tilesite.toolchain.mathml import styles_for


def is_plain(token: Token, inside: list[Token], options: Options) -> bool:
    """A `:::figure` is, if it opens with an image and describes no board."""
    if token.info != "figure":
        return token.info != "exercise"
    first = inside[1].children if inside and inside[0].type == "paragraph_open" else None
    return bool(first and first[0].type == "image" and set(options) <= {"width", "alt"})


def captioned(token: Token, inside: list[Token], options: Options, prose: Prose) -> Markup:
    label = token.meta.get("label")
    if token.info == "table":
        shown, caption = _table(inside)
    elif token.info == "equation":
        formula = token.meta.get("formula")
        if not (formula and formula.meta.get("labels") and inside[0] is formula):
            raise TileLifeError("An :::equation opens with a $$ formula $$ that has one number.")
        label, shown, caption = formula.meta["labels"][-1], inside[:1], inside[1:]
    else:
        shown, caption = _images(inside, options)
    prose.needs.entries |= {"styles/captions", *styles_for(to_html(inside))}
    return templating.render(
        "captioned.html",
        label=label,
        series=token.info,
        width=options.choice("width", WIDTHS, "text"),
        body=to_html(shown),
        caption=to_html(caption),
    )


def _table(inside: list[Token]) -> tuple[list[Token], list[Token]]:
    ends = [place for place, token in enumerate(inside) if token.tag == "table"]
    if not ends:
        raise TileLifeError("This :::table holds no table. Write its rows as | a | b |.")
    first, last = ends[0], ends[-1] + 1
    return inside[first:last], inside[:first] + inside[last:]


def _images(inside: list[Token], options: Options) -> tuple[list[Token], list[Token]]:
    """The caption may follow on the very next line."""
    inline = inside[1]
    children = inline.children or []
    leading = list(
        takewhile(
            lambda t: (
                t.type in ("image", "softbreak") or (not t.content.strip() and t.type == "text")
            ),
            children,
        )
    )
    inline.children = children[len(leading) :]
    caption = inside if inline.children else inside[PARAGRAPH:]
    images = [token for token in leading if token.type == "image"]
    for image in images:
        if "alt" in options or not image.children:
            image.children = [
                Token("text", "", 0, content=options.get("alt") or plain_text(caption))
            ]
    return [Token("inline", "", 0, children=images)], caption

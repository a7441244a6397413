"""Alerts and theorems: blocks that open with their kind, and perhaps a number and a title."""

from markdown_it.token import Token
from markupsafe import Markup

from tilesite.markdown.labels import Label
from tilesite.markdown.prose import Prose, become_html
from tilesite.toolchain.language import phrase

# Tokens and classes whose look is in styles/blocks.css.
STYLED = {"alert_open", "theorem_open", "dl_open", "sub_open", "sup_open"}
STYLED |= {"task-list-item", "smallcaps", "underline", "mark"}


def write_blocks(tokens: list[Token], prose: Prose) -> None:
    """Each opening is followed by its title, which may be empty, and a `title_close`."""
    after = Markup()
    for place, token in enumerate(tokens):
        if any(
            STYLED & {each.type, *str(each.attrs.get("class", "")).split()}
            for each in (token, *(token.children or []))
        ):
            prose.needs.entries.add("styles/blocks")
        if token.type in ("alert_open", "theorem_open"):
            write = _alert if token.type == "alert_open" else _theorem
            before, after = write(token, tokens[place + 1].content)
            become_html(token, before)
        elif token.type == "title_close":
            become_html(token, after + Markup("</p>\n"))
        elif token.type in ("alert_close", "theorem_close"):
            become_html(token, Markup("</div>\n"))


def _alert(token: Token, title: str) -> tuple[Markup, Markup]:
    kind = {
        "note": phrase("Note"),
        "tip": phrase("Tip"),
        "important": phrase("Important"),
        "warning": phrase("Warning"),
        "caution": phrase("Caution"),
    }[token.info]
    opening = Markup('<div class="note alert alert-{}" role="note"><p class="note-title">{}')
    return opening.format(token.info, "" if title else kind), Markup()


def _theorem(token: Token, title: str) -> tuple[Markup, Markup]:
    label: Label = token.meta["label"]
    opening = Markup(
        '<div class="statement {0}" id="{1}"><p class="statement-title"><a href="#{1}">{2}</a>'
    ).format(token.info, label.id, label.title)
    if not title:
        return opening, Markup()
    # As in "Proof of Theorem 2".
    if token.info == "proof" and title[0].islower():
        return opening + " ", Markup()
    return opening + Markup(" <span>("), Markup(")</span>")

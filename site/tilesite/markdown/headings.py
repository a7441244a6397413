"""Ids for headings, and the table of contents."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise

from markdown_it.token import Token
from markupsafe import Markup

from tilesite.markdown.attributes import MARKS
from tilesite.markdown.labels import Label, Labels
from tilesite.markdown.prose import Prose, place_of, plain_text

WORD = re.compile(rf"[^\W_](?:[^\W_]|[{MARKS}])*")


@dataclass(frozen=True)
class Heading:
    level: int
    id: str
    text: str
    unnumbered: bool


def slug(text: str) -> str:
    return "-".join(WORD.findall(re.sub("['’]", "", text.lower())))


def _headings(tokens: list[Token]) -> Iterator[tuple[Token, Token, str, bool]]:
    """Each one's opening, its words, any id that its author chose, and whether it is unnumbered."""
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            attributes = opening.meta["attributes"]
            unnumbered = "unnumbered" in attributes.get("class", "").split()
            if inline.children or attributes:
                yield opening, inline, attributes.get("id", ""), unnumbered


def label_sections(tokens: list[Token], labels: Labels, numbered: bool) -> None:
    """A reference gives a section's number if the page shows one, and otherwise its heading."""
    numbers = count(1)
    for opening, inline, id, unnumbered in _headings(tokens):
        text = plain_text([inline])
        # As in styles/prose.css.
        counts = opening.tag == "h2" and opening.level == 0 and (id or slug(text)) != "credits"
        number = str(next(numbers)) if numbered and counts and not unnumbered else ""
        if id:
            labels.add_section(Label("section", number, id, text))


def name_headings(tokens: list[Token], prose: Prose) -> list[Heading]:
    headings = []
    repeats: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def take(stem: str) -> str:
        name = stem
        while name in prose.ids:
            name = f"{stem}-{next(repeats[stem])}"
        prose.ids.add(name)
        return name

    for opening, inline, chosen, unnumbered in _headings(tokens):
        text = plain_text([inline])
        if chosen in prose.ids:
            prose.mistakes.add(place_of(opening), f"The id {chosen!r} is taken. Choose another.")
        name = take(chosen or slug(text) or "section")
        opening.attrSet("id", name)
        # Links that were saved when an id was cut at each vowel mark still arrive.
        cut = "-".join(re.findall(r"\w+", slug(text)))
        if inline.children and not chosen and cut != slug(text):
            anchor = Markup('<a id="{}"></a>').format(take(cut))
            inline.children.append(Token("html_inline", "", 0, content=str(anchor)))
        if unnumbered:
            opening.attrSet("class", "unnumbered")
            prose.needs.entries.add("styles/blocks")
        headings.append(Heading(int(opening.tag[1]), name, text, unnumbered))
    return headings

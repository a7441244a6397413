"""What Pandoc's attributes belong to. A labelled image or table becomes a block of ours."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tilesite.markdown.attributes import ATTRIBUTES, read_attributes
from tilesite.markdown.directives import split_name
from tilesite.markdown.inlines import paragraph

PARAGRAPH = 3
BEARERS = ("image", "link_close", "code_inline")
CAPTION = re.compile(r"(?:[Tt]able)?:\s+")
COLUMNS = re.compile(r" *-{3,}(?: +-{3,})+ *")
STRAY = (
    "labels nothing. Put it just after a heading, a $$ formula $$, a table's caption, or an image "
    "that is a paragraph of its own."
)


def labelling_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("hr", "spaced_table", _spaced_table)
    markdown.inline.ruler.push("attributes", _attributes)
    markdown.core.ruler.after("inline", "labelling", _label)


def _spaced_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pandoc's tables without bars would be read as a rule between two paragraphs."""
    line = state.src[state.bMarks[start] : state.eMarks[start]]
    if not COLUMNS.fullmatch(line) or start + 1 == end or state.isEmpty(start + 1):
        return False
    if "  " not in state.src[state.bMarks[start + 1] : state.eMarks[start + 1]].strip():
        return False
    token = state.push("mistake", "", 0)
    token.content = "Write each row of this table as | a | b |, with |---|---| under the first."
    token.map = [start, start + 1]
    state.line = start + 1
    return True


def _attributes(state: StateInline, silent: bool) -> bool:
    if not (found := ATTRIBUTES.match(state.src, state.pos, state.posMax)):
        return False
    follows = not state.pending and state.tokens and state.tokens[-1].type in BEARERS
    if silent or not (follows or found[0][1:].lstrip()[0] in "#.-"):
        return False
    token = state.push("attributes", "", 0)
    token.content, token.meta = found[0], read_attributes(found[0])
    state.pos = found.end()
    return True


def _label(state: StateCore) -> None:
    tokens = state.tokens
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.meta["attributes"] = _take_last(token)
    tokens[:] = _with_captions(tokens)
    for token in tokens:
        _attach(token)
    tokens[:] = _with_figures(tokens)


def _take_last(inline: Token) -> dict[str, str]:
    """The attributes that end a heading or a caption."""
    children = inline.children or []
    if not children or children[-1].type != "attributes":
        return {}
    if len(children) > 1 and children[-2].type == "image" and "id" not in children[-1].meta:
        return {}
    attributes = children.pop().meta
    if children and children[-1].type == "text":
        children[-1].content = children[-1].content.rstrip()
    return attributes


def _attach(parent: Token) -> None:
    kept: list[Token] = []
    for token in parent.children or []:
        _attach(token)
        if token.type == "attributes" and kept and kept[-1].type in BEARERS:
            kept[-1].meta["attributes"] = token.meta
            continue
        if token.type == "attributes" and split_name(token.meta.get("id", ""))[0]:
            token.type, token.content = "mistake", f"{token.content} {STRAY}"
        elif token.type == "attributes":
            token.type = "text"
        kept.append(token)
    if parent.children:
        parent.children[:] = kept


def _block(series: str, id: str, first: Token, inside: list[Token]) -> list[Token]:
    meta = {"closed": True, "lines": [], "id": id, "unnumbered": not id}
    opening = Token("figure_open", "", 1, map=first.map, info=series, meta=meta)
    return [opening, *inside, Token("figure_close", "", -1)]


def _is_caption(tokens: list[Token]) -> bool:
    is_paragraph = len(tokens) == PARAGRAPH and tokens[0].type == "paragraph_open"
    words = tokens[1].children if is_paragraph else None
    return bool(words and CAPTION.match(words[0].content) and words[0].type == "text")


def _with_captions(tokens: list[Token]) -> list[Token]:
    """`: A caption {#tbl-name}` may follow or precede its table."""
    done: list[Token] = []
    place, figures = 0, [""]
    while place < len(tokens):
        token, stop = tokens[place], place + 1
        if token.type in ("figure_open", "figure_close"):
            figures = [*figures, token.info] if token.nesting > 0 else figures[:-1]
        if token.type == "table_open" and figures[-1] != "table":
            while tokens[stop - 1].type != "table_close":
                stop += 1
            table, caption = tokens[place:stop], []
            if _is_caption(done[-PARAGRAPH:]):
                caption, done[-PARAGRAPH:] = done[-PARAGRAPH:], []
            elif _is_caption(tokens[stop : stop + PARAGRAPH]):
                caption, stop = tokens[stop : stop + PARAGRAPH], stop + PARAGRAPH
            if caption and (words := caption[1].children):
                words[0].content = CAPTION.sub("", words[0].content, count=1)
                table = _block(
                    "table", _take_last(caption[1]).get("id", ""), token, table + caption
                )
            done += table
        else:
            done.append(token)
        place = stop
    return done


def _images_alone(tokens: list[Token]) -> list[Token]:
    """The images of a paragraph that has nothing else."""
    if len(tokens) < PARAGRAPH or tokens[0].type != "paragraph_open":
        return []
    shown = [t for t in tokens[1].children or [] if t.type != "softbreak" and t.content != " "]
    return shown if all(token.type == "image" for token in shown) else []


def _with_figures(tokens: list[Token]) -> Iterator[Token]:
    place = 0
    while place < len(tokens):
        token = tokens[place]
        images = _images_alone(tokens[place : place + PARAGRAPH])
        within = tokens[place - 1] if place and tokens[place - 1].type == "figure_open" else None
        if images and within and within.meta.get("id"):
            # Quarto gives each of a figure's pictures a paragraph.
            place += PARAGRAPH
            while more := _images_alone(tokens[place : place + PARAGRAPH]):
                images, place = images + more, place + PARAGRAPH
            yield from paragraph(images)
        elif (
            len(images) == 1
            and not (within and within.info == "figure")
            and "id" in images[0].meta.get("attributes", {})
        ):
            [image] = images
            caption, image.children = image.children, []
            inside = paragraph(images) + (paragraph(caption) if caption else [])
            yield from _block("figure", image.meta["attributes"].pop("id"), token, inside)
            place += PARAGRAPH
        else:
            yield token
            place += 1

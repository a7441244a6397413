"""Within a line: `^[a note]`, `H~2~O`, `2^10^`, dashes, and East Asian emphasis."""

import re
from collections.abc import Iterator
from itertools import count
from unicodedata import category, east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

# Narrower than Pandoc's, so that a^2+b^2 stays as it is typed.
SCRIPT = re.compile(r"(?<![~^])([~^])([-+−]?[^\W_]{1,20}[-+−]?|[-+−])\1(?![~^])")
# As LaTeX and Pandoc have them, but for the dashes of an --option.
DASH_OR_SPACE = re.compile(r"(?<=[^-|])---(?=[^-|])|(?<=\w)--(?=\w)|(?<=\s)--(?=\s)|(?<=[\w.])\\ ")
TYPESET = {"---": "—", "--": "–", "\\ ": "\N{NO-BREAK SPACE}"}


def inlines_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "inline_note", _note)
    markdown.inline.ruler.before("strikethrough", "script", _script)
    markdown.inline.ruler.before("escape", "dash", _dash)
    markdown.inline.ruler.at("emphasis", _emphasis)
    markdown.core.ruler.before("smartquotes", "inline_notes", _define_notes)


def paragraph(children: list[Token]) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, block=True),
        Token("inline", "", 0, children=children, content="".join(t.content for t in children)),
        Token("paragraph_close", "p", -1, block=True),
    ]


def _note(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("^[", state.pos) or state.src.startswith("^[^", state.pos):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    if end <= state.pos + 2 or state.src.startswith(("](", "]{"), end):
        return False
    if not silent:
        token = state.push("footnote_ref", "", 0)
        token.content = state.src[state.pos + 2 : end]
        token.children = state.md.inline.parse(token.content, state.md, state.env, [])
    state.pos = end + 1
    return True


def _define_notes(state: StateCore) -> None:
    """Make each an ordinary footnote, written just after its mark.

    The plug-in's own inline notes come at the page's end, so they would lose their lines.
    """
    numbers = count()

    def with_notes(tokens: list[Token]) -> Iterator[Token]:
        for token in tokens:
            yield token
            for mark in token.children or []:
                if mark.type == "image":
                    _bracket_notes(mark)
                elif mark.type == "footnote_ref" and mark.children:
                    # No label of an author's has a space.
                    mark.meta["label"] = label = f"inline {next(numbers)}"
                    text, mark.children = paragraph(mark.children), None
                    yield Token("footnote_reference_open", "", 1, meta={"label": label})
                    yield from with_notes(text)
                    yield Token("footnote_reference_close", "", -1)

    state.tokens[:] = with_notes(state.tokens)


def _bracket_notes(image: Token) -> None:
    """The words that stand for an image can have no link to a note."""
    for word in image.children or []:
        if word.type == "footnote_ref" and word.children:
            word.type, word.content, word.children = "text", f" ({word.content})", None
        _bracket_notes(word)


def _script(state: StateInline, silent: bool) -> bool:
    if not (found := SCRIPT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        tag = "sub" if found[1] == "~" else "sup"
        state.push(f"{tag}_open", tag, 1)
        state.push("text", "", 0).content = found[2]
        state.push(f"{tag}_close", tag, -1)
    state.pos = found.end()
    return True


def _dash(state: StateInline, silent: bool) -> bool:
    found = DASH_OR_SPACE.match(state.src, state.pos, state.posMax)
    # An address keeps its hyphens.
    if not found or re.search(r"(?:://|www\.)\S*$", state.src[max(0, state.pos - 200) : state.pos]):
        return False
    if not silent:
        state.pending += TYPESET[found[0]]
    state.pos = found.end()
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space outside stars that have punctuation inside: **注意：**滑翔机."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    if state.src[start] == "*" and any(map(_is_east_asian, before + after)):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open |= bool(after.strip()) and category(after) not in ("Pe", "Pf", "Po")
            delimiter.close |= bool(before.strip()) and category(before) not in ("Ps", "Pi")
    return True


def _is_east_asian(character: str) -> bool:
    return east_asian_width(character) in ("W", "F", "H")

r"""Pandoc's citations and LaTeX's `\cite`, as tokens. Whether a key names anything is asked later.

A `citation_key` has the key as its `content`, and all that was typed as its `markup`. Brackets that
hold one are `citation_open` and `citation_close`, with ordinary tokens between.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tilesite.markdown.attributes import MARKS

MAX_CITATION = 5_000
# Punctuation belongs to a key only within it.
KEY = rf"\w(?:[\w{MARKS}]|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*"
MARK = re.compile(rf"-?@(?:\{{([^\s{{}}]{{1,200}})\}}|({KEY}))")
# Where nothing but a key can be meant, it may hold whatever BibTeX allows.
SURE_MARK = re.compile(r"-?@(?:\{([^\s{}]{1,200})\}|([^\s,;{\]]+))")
# After `\[` too, which is how to show a citation as it is typed.
IN_A_WORD = re.compile(r"(?:[^\W_]\.?|[^\W_]_|@|\\\[|(?:://|www\.)\S*)\Z")
BRACKETS = re.compile(r"\[([^\[\]]{1,500})\]")
# What makes the brackets before it a link.
TARGET = re.compile(r"\(|\[(?!-?@|\^)")
CITE = re.compile(
    r"\\([Cc]ite[pt]?|[Pp]arencite|[Aa]utocite|[Tt]extcite)\*?"
    r"(?:\[([^\[\]]{0,200})\])??(?:\[([^\[\]]{0,200})\])?\{([^{}]{1,2000})\}"
)


def citations_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.after("text", "cite_command", _command)
    markdown.inline.ruler.before("link", "sure_citation", _sure_brackets)
    markdown.inline.ruler.push("citation", _brackets)
    markdown.inline.ruler.push("citation_key", _key)


def _push_key(state: StateInline, key: str, typed: str) -> None:
    token = state.push("citation_key", "", 0)
    token.content, token.markup = key, typed


def _open(state: StateInline, typed: str, sure: bool, follows: bool = False) -> None:
    """`sure` if nothing else can be meant, and `follows` if it adds to the key before it."""
    token = state.push("citation_open", "", 0)
    token.markup, token.meta = typed, {"sure": sure, "follows": follows}


def _group(state: StateInline, inside: slice, sure: bool, follows: bool = False) -> None:
    _open(state, state.src[state.pos : inside.start], sure, follows)
    limit = state.posMax
    state.pos, state.posMax = inside.start, inside.stop
    state.env["citing"] = SURE_MARK if sure else MARK
    state.md.inline.tokenize(state)
    del state.env["citing"]
    state.push("citation_close", "", 0).markup = "]"
    state.pos, state.posMax = inside.stop + 1, limit


def _inside_brackets(state: StateInline, start: int) -> slice | None:
    if not state.src.startswith("[", start, state.posMax) or "citing" in state.env:
        return None
    end = -1 if state.linkLevel else state.md.helpers.parseLinkLabel(state, start)
    if not 0 < end - start < MAX_CITATION or TARGET.match(state.src, end + 1, state.posMax):
        return None
    # Brackets around a citation are only brackets.
    return None if re.search(r"\[[^\[\]]*@", state.src[start + 1 : end]) else slice(start + 1, end)


def _sure_brackets(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("[@", state.pos):
        return False
    if silent:
        found = BRACKETS.match(state.src, state.pos, state.posMax)
        if not found or TARGET.match(state.src, found.end()):
            return False
        state.pos = found.end()
        return True
    if inside := _inside_brackets(state, state.pos):
        _group(state, inside, sure=True)
    return bool(inside)


def _brackets(state: StateInline, silent: bool) -> bool:
    inside = None if silent else _inside_brackets(state, state.pos)
    if not (inside and MARK.search(state.src[inside])):
        return False
    _group(state, inside, sure=False)
    return True


def _key(state: StateInline, silent: bool) -> bool:
    found = state.env.get("citing", MARK).match(state.src, state.pos, state.posMax)
    if silent or not found or state.linkLevel:
        return False
    if IN_A_WORD.search(state.src, max(state.pos - 200, 0), state.pos):
        return False
    _push_key(state, found[1] or found[2], found[0])
    state.pos = found.end()
    after = _inside_brackets(state, state.pos + state.src.startswith((" ", "\n"), state.pos))
    if (
        after
        and not re.match(r"\^|[^;]*@", state.src[after])
        and not state.src.startswith("{", after.stop + 1)
    ):
        _group(state, after, sure=False, follows=True)
    return True


def _command(state: StateInline, silent: bool) -> bool:
    found = CITE.match(state.src, state.pos, state.posMax)
    if not found or "citing" in state.env:
        return False
    state.pos = found.end()
    if silent:
        return True
    if state.pending.endswith("~"):
        state.pending = state.pending[:-1] + "\N{NO-BREAK SPACE}"
    before, after = (re.sub(r"~|\\[ ,]", " ", found[n] or "").replace("--", "–") for n in (2, 3))
    keys = [key.strip() for key in found[4].split(",") if key.strip()] or [""]
    in_sentence = found[1].lower() in ("citet", "textcite")
    if in_sentence:
        _push_key(state, keys[0], f"@{keys[0]}")
    _open(state, "[", sure=True, follows=in_sentence)
    state.pending += before and f"{before} "
    for index, key in enumerate(keys):
        if index or not in_sentence:
            state.pending += "; " * bool(index)
            _push_key(state, key, f"@{key}")
    state.pending += after and f", {after}"
    state.push("citation_close", "", 0).markup = "]"
    return True

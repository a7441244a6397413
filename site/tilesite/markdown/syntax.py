"""The parser: CommonMark, and tokens for our directives. It only reads; nothing is looked up."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from tilesite.markdown.citation_syntax import citations_plugin
from tilesite.markdown.delimiters import formulas_plugin
from tilesite.markdown.directives import ALERTS, THEOREMS, find_alerts, read_directive, title_tokens
from tilesite.markdown.foreign import foreign_plugin
from tilesite.markdown.habits import habits_plugin
from tilesite.markdown.inlines import inlines_plugin
from tilesite.markdown.labelling import labelling_plugin
from tilesite.markdown.macros import definitions_in
from tilesite.markdown.tables import tables_plugin
from tilesite.toolchain.language import phrase

FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
OPTION = re.compile(r"([A-Za-z][\w-]*)\s*:\s*(.*)")
# All of these become the tokens figure_open and figure_close, whose `info` tells them apart.
CAPTIONED = ("figure", "table", "equation", "exercise")
# Those that may hold others.
NESTING = (*ALERTS, *THEOREMS.values(), "details", "exercise")
CONTAINERS = (*CAPTIONED, *NESTING[:-1])
MAX_BLOCK_DEPTH = 8
ONE_LINERS = ("include", "code")
# All that is left of a comment that had its lines to itself. It ends a paragraph or a list.
BREAK = "\ufdd0"
MAX_LIST_DEPTH = 40
# A list and its item are a level each.
MAX_LEVEL = 2 * MAX_LIST_DEPTH

INLINE = {
    "number": re.compile(r"\{\{((?:[^{}]|\{[^{}]*\}){0,2000})\}\}"),
}


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _closing_line(state: StateBlock, start: int, end: int, name: str) -> tuple[int, bool]:
    """Where a container stops, and whether at its own `:::`."""
    fence, opened = "", [name]
    for number in range(start + 1, end):
        text = "" if state.is_code_block(number) else _line(state, number)
        if fence:
            fence = "" if text.startswith(fence) else fence
        elif found := FENCE.match(text):
            fence = found[0]
        elif directive := read_directive(text):
            if not directive.name:
                opened.pop()
            elif name not in NESTING:
                return number, False
            elif opened[-1] not in NESTING or len(opened) > MAX_BLOCK_DEPTH:
                break
            elif directive.name in CONTAINERS or directive.is_div:
                opened.append(directive.name if directive.name in CONTAINERS else "note")
            if not opened:
                return number, True
    return start + 1, False


def _is_option(name: str, line: str) -> bool:
    """Whether a line at the top of a block belongs to its options."""
    if name in ("figure", "exercise"):
        return bool(line) and not line.startswith("![")
    return name in CAPTIONED and line.lower().startswith("width:")


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = None if state.is_code_block(start) else read_directive(_line(state, start))
    if silent or not found:
        return bool(found)
    name, argument = found.name, found.argument
    if found.is_div and name not in CONTAINERS:
        _other_div(state, start, end, name)
        return True
    if name not in CONTAINERS:
        token = state.push(name if name in ONE_LINERS else "unknown_directive", "", 0)
        token.info, token.content = name, argument
        closed = start + 1 < end and _line(state, start + 1) == ":::"
        state.line = start + 1 + closed
        token.map = [start, state.line]
        return True

    stop, closed = _closing_line(state, start, end, name)
    kind = "figure" if name in CAPTIONED else "theorem" if name in THEOREMS.values() else name
    # Our own :::note is plainer than an alert, and has no title but its author's.
    if name in ALERTS and (found.is_div or name != "note"):
        kind = "alert"
    token = state.push(f"{kind}_open", "", 1)
    token.info, token.content, token.map = name, argument, [start, stop]
    body = start + 1
    while body < stop and not found.is_div and _is_option(name, _line(state, body)):
        body += 1
    token.meta = {
        "closed": closed,
        "id": found.id,
        "lines": [
            (state.sCount[number] - state.sCount[start + 1], _line(state, number))
            for number in range(start + 1, body)
        ],
    }
    heading = re.match(r"#{1,6} +(.*)", _line(state, body)) if body < stop else None
    if found.is_div and name in NESTING and heading and not argument:
        token.content = argument = heading[1]
        body += 1
    if kind in ("alert", "theorem"):
        token.content = ""
        state.tokens += title_tokens(argument, start)
    elif name == "details":
        title = state.push("inline", "", 0)
        title.content, title.map, title.children = argument, [start, start + 1], []
        state.push("summary_close", "summary", 0).content = argument
    outer_limit, state.lineMax = state.lineMax, stop
    state.md.block.tokenize(state, body, stop)
    state.lineMax = outer_limit
    state.push(f"{kind}_close", "", -1)
    state.line = stop + closed
    return True


def _other_div(state: StateBlock, start: int, end: int, name: str) -> None:
    """Quarto's authors keep their macros in a hidden one. Any other is refused."""
    stop, closed = _closing_line(state, start, end, "note")
    if name == "hidden" and closed:
        text = state.getLines(start + 1, stop, 0, False)
        token = state.push("math_block", "math", 0)
        token.content = "".join(text[at : found.stop] for at, found in definitions_in(text))
    else:
        token = state.push("mistake", "", 0)
        advice = "Write :::note, :::details, :::theorem or :::figure, and end it with :::."
        token.content = f"There is no block '{_line(state, start)[:60]}'. {advice}"
    state.line = stop + closed
    token.map = [start, state.line]


def _inline_rule(name: str) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        found = INLINE[name].match(state.src, state.pos, state.posMax)
        if not found:
            return False
        if not silent:
            state.push(name, "", 0).content = found[1]
        state.pos = found.end()
        return True

    return rule


def _break(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if _line(state, start) != BREAK:
        return False
    if not silent:
        state.line = start + 1
    return True


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Refuse a line just short of the depth at which markdown-it drops the rest of the page."""
    if state.level <= MAX_LEVEL:
        return False
    token = state.push("mistake", "", 0)
    token.content = (
        f"Lists may nest {MAX_LIST_DEPTH} deep, and quotations {MAX_LEVEL}. Unindent this."
    )
    state.line = start + 1
    token.map = [start, state.line]
    return True


def _render_image(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType
) -> str:
    """Or a player, if media.py has found that the file is a video or a sound."""
    token = tokens[at]
    words = token.children or []
    said = "".join(
        word.meta.get("text", "") or renderer.renderInlineAsText([word], options, env)
        for word in words
    )
    if token.tag == "img":
        token.attrs["alt"] = said
        return renderer.renderToken(tokens, at, options, env)
    token.attrs.pop("alt", None)
    token.attrs |= {"controls": "", "preload": "metadata", "aria-label": said}
    link = Markup('<a href="{}">{}</a>').format(token.attrs["src"], said or token.attrs["src"])
    return f"<{token.tag}{renderer.renderAttrs(token)}>{link}</{token.tag}>"


def parser() -> MarkdownIt:
    outer, inner = phrase("“{text}”", text="\0"), phrase("‘{text}’", text="\0")
    return _parser((*outer.split("\0")[:2], *inner.split("\0")[:2]))


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True, "xhtmlOut": False})
    markdown.options["quotes"] = quotes
    markdown.options["maxNesting"] = MAX_LEVEL + 3
    markdown.block.ruler.before("table", "too_deep", _too_deep)
    markdown.enable(["table", "strikethrough", "smartquotes"])
    markdown.use(footnote_plugin, inline=False, always_match_refs=True, move_to_end=False)
    markdown.use(deflist_plugin).use(tasklists_plugin).use(tables_plugin)
    markdown.use(inlines_plugin).use(labelling_plugin).use(foreign_plugin)
    markdown.core.ruler.after("block", "alerts", find_alerts)
    markdown.add_render_rule("image", _render_image)
    markdown.use(formulas_plugin).use(habits_plugin)
    markdown.use(attrs_plugin, spans=True, after=(), allowed=["class"])
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("fence", "directive", _directive, {"alt": interrupts})
    markdown.block.ruler.before("fence", "break", _break, {"alt": interrupts})
    for name in INLINE:
        markdown.inline.ruler.before("link", name, _inline_rule(name))
    return markdown.use(citations_plugin)

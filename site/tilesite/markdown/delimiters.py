r"""Where formulas begin and end: `$`, `$$`, `\(`, `\[` and `\begin`, but not the `$` of an RLE."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from tilesite.markdown.attributes import ATTRIBUTES, read_attributes
from tilesite.markdown.macros import definition_at

DISPLAYED = ("math_block", "math_inline_double")
FORMULAS = ("math_inline", *DISPLAYED)
MAX_LENGTH = 10_000
# How far to look for a formula's end: well past the longest allowed, so that one can be refused.
REACH = 50_000

ENVIRONMENT = (
    r"\\begin\{((?:equation|eqnarray|displaymath|(?:fl)?align|gather|multline|split"
    r"|[pbBvV]?matrix|cases|array)\w*\*?)\}"
)
OPENING = re.compile(rf"\$\$|\$`|\\\[|\\\(|{ENVIRONMENT}")
CLOSINGS = {"$$": "$$", "$`": "`$", r"\[": r"\]", r"\(": r"\)"}
WITHIN_A_LINE = ("$", "$`", r"\(")
DOLLARS = re.compile(r"\$(?!\s)((?:\\text\{[^{}]*\}|\\.|[^$\\])++)(?<!\s)\$", re.DOTALL)
# Markdown also writes plain brackets as \[sic\], so a formula has to look like one.
MATHEMATICAL = re.compile(r"^\s|\\[A-Za-z]|[^\\][_^=+<>]")
# Beside a digit, a dollar sign is a price unless it holds one of these, as in 3$\times$3.
NO_PRICE = re.compile(r"^_|\^|\\[A-Za-z]")
# A code span, an escape, or what may open a formula.
LANDMARK = re.compile(r"(?<!`)(`++)(?:[^`\n]|(?!\1(?!`))`++)*+\1|\\.|\$")
LABELLED = re.compile(rf"[ \t]*\n?[ \t]*({ATTRIBUTES.pattern})")

WORD_BEFORE = re.compile(r"[A-Za-z\d.$]*")
WORD_AFTER = re.compile(r"[A-Za-z\d.$]{1,1000}!?")
RLE = re.compile(r"\d*[bo][\dbo$]*[!.]*|\$*[\d.boA-X]+(?:\$+[\d.boA-X]+)+!")


class Delimited(NamedTuple):
    """A formula's place in a text, with its delimiters."""

    opening: str
    start: int
    stop: int

    def latex(self, whole: str) -> str:
        width = len(self.opening) if self.opening in (*CLOSINGS, "$") else 0
        return whole[width : len(whole) - width]


def formulas_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("fence", "math_block", _block, {"alt": ["paragraph"]})
    markdown.block.ruler.before("lheading", "wrapped_formulas", _keep_together)
    markdown.core.ruler.after("block", "math_fences", _fences)
    markdown.inline.ruler.after("newline", "math_inline", _inline)


def formulas_in(text: str, start: int, end: int, limit: int) -> Iterator[Delimited]:
    """Those that open between `start` and `end`, and close before `limit`."""
    while mark := LANDMARK.search(text, start, end):
        start = _end_of_rle(text, mark.start(), limit)
        found = None if start else _formula_at(text, mark.start(), limit)
        start = found.stop if found else start or mark.end()
        if found:
            yield found


def _formula_at(text: str, start: int, limit: int) -> Delimited | None:
    limit = min(limit, start + REACH)
    if opening := OPENING.match(text, start, limit):
        closing = CLOSINGS.get(opening[0]) or rf"\end{{{opening[1]}}}"
        close = text.find(closing, opening.end(), limit)
        close += closing == "$$" and text.startswith(r"\$$$", close - 1)
        found = Delimited(opening[0], start, close + len(closing))
        latex = text[opening.end() : max(close, 0)]
        if not latex or (opening[0] == r"\[" and not MATHEMATICAL.search(latex)):
            return None
    elif dollars := DOLLARS.match(text, start, limit):
        found, latex = Delimited("$", start, dollars.end()), dollars[1]
    else:
        return None
    beside = text[start - 1 : start] + text[found.stop : found.stop + 1]
    is_price = found.opening in ("$", "$$") and any(map(str.isdigit, beside))
    return None if is_price and not NO_PRICE.search(latex) else found


def _end_of_rle(text: str, start: int, limit: int) -> int:
    """Of a word such as 2o$obo$bo!, whose dollar signs end rows. 0 if there is none here."""
    if text[start] != "$":
        return 0
    before = WORD_BEFORE.match(text[max(0, start - 100) : start][::-1])
    after = WORD_AFTER.match(text, start, limit)
    return after.end() if before and after and RLE.fullmatch(before[0][::-1] + after[0]) else 0


def _bare_definition(text: str, start: int, limit: int) -> Delimited | None:
    """Pandoc reads a macro's definition outside any formula too."""
    found = definition_at(text, start, min(limit, start + MAX_LENGTH))
    return Delimited("", start, found.stop) if found else None


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula with its lines to itself, so that none of them is taken for a list or a heading."""
    first, limit = state.bMarks[start] + state.tShift[start], state.eMarks[end - 1]
    found = _formula_at(state.src, first, limit) or _bare_definition(state.src, first, limit)
    if not found or found.opening in WITHIN_A_LINE or state.is_code_block(start):
        return False
    label = LABELLED.match(state.src, found.stop, limit)
    stop = label.end() if label else found.stop
    last = bisect_left(state.eMarks, stop)
    rest = state.src[stop : state.eMarks[last]].strip()
    if rest and (found.opening or not rest.startswith("%")):
        return False
    if silent:
        # The paragraph above may have opened a formula, to which this line belongs.
        above = state.src[state.bMarks[state.line] : first]
        return above.count("$$") % 2 == 0 and above.count(r"\[") <= above.count(r"\]")
    lines = (
        state.src[max(first, state.bMarks[n]) : min(found.stop, state.eMarks[n])]
        for n in range(start, last + 1)
    )
    token = state.push("math_block", "math", 0)
    token.content, token.map = found.latex("\n".join(lines).rstrip()), [start, last + 1]
    token.meta["id"] = read_attributes(label[1]).get("id") if label else None
    state.line = last + 1
    return True


def _fences(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"


def _keep_together(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Mark the lines that a paragraph's formulas wrap onto, so that `+ b$` starts no list."""
    interruptions = state.md.block.ruler.getRules("paragraph")
    outer, state.parentType = state.parentType, "paragraph"
    line, position = start, 0
    while line < end and not state.isEmpty(line):
        position = max(position, state.bMarks[line])
        for found in formulas_in(state.src, position, state.eMarks[line], state.eMarks[end - 1]):
            wrapped = range(line + 1, bisect_left(state.eMarks, found.stop) + 1)
            if wrapped and _may_wrap(state, found, wrapped):
                position = found.stop
                for number in wrapped:
                    # markdown-it takes any line that is so far indented as more of the paragraph.
                    state.sCount[number] = state.blkIndent + 4
        line += 1
        if line < end and state.sCount[line] - state.blkIndent < 4:
            text = state.src[state.bMarks[line] : state.eMarks[line]].strip()
            if not text.strip("=-") or any(rule(state, line, end, True) for rule in interruptions):
                break
    state.parentType = outer
    return False


def _may_wrap(state: StateBlock, found: Delimited, lines: range) -> bool:
    """Not out of its paragraph or item, nor from a price to the start of a later formula."""
    if found.opening == "$" and re.match(r"[\w\\]", state.src[found.stop : found.stop + 1], re.A):
        return False
    return not any(
        state.isEmpty(line)
        or state.sCount[line] < state.blkIndent
        or state.src.startswith((":::", "```", "~~~"), state.bMarks[line] + state.tShift[line])
        for line in lines
    )


def _inline(state: StateInline, silent: bool) -> bool:
    text, start, limit = state.src, state.pos, state.posMax
    if text[start] not in "$\\":
        return False
    if stop := _end_of_rle(text, start, limit):
        if not silent:
            state.pending += text[start:stop]
        state.pos = stop
        return True
    found = _formula_at(text, start, limit) or _bare_definition(text, start, limit)
    if not found:
        return False
    displayed = found.opening not in WITHIN_A_LINE
    label = LABELLED.match(text, found.stop, limit) if displayed else None
    if not silent:
        token = state.push("math_inline_double" if displayed else "math_inline", "math", 0)
        token.content = found.latex(text[start : found.stop])
        token.meta["id"] = read_attributes(label[1]).get("id") if label else None
    state.pos = label.end() if label else found.stop
    return True

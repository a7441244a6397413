"""What an author hid is cut from the text before anything reads it. In code it stays."""

import re
from bisect import bisect_right
from itertools import accumulate

from markdown_it.token import Token

from tilelife.errors import LimitError
from tilesite.markdown.syntax import BREAK, parser
from tilesite.mistakes import Place, SourceError, warn
from tilesite.reading.comments import OPENING, comment_end, tidy_join

Line = tuple[Place, str]

MAX_READINGS = 20
# An escape, a run of backticks, the start of a formula or the start of a comment.
SIGN = re.compile(
    rf"(?P<comment>{OPENING.pattern})|\\.|(?P<ticks>`+)|(?P<math>\$\$?)", re.MULTILINE
)
FORMULA = re.compile(r"\$\$.{1,10000}?\$\$|\$(?!\s)[^$]{1,10000}(?<!\s)\$(?!\d)", re.DOTALL)
CODE = ("fence", "code_block")


def without_comments(lines: list[Line]) -> list[Line]:
    if not any(OPENING.search(text) for _, text in lines):
        return lines
    for _ in range(MAX_READINGS):
        lines, is_finished = _Cutter(lines).cut()
        if is_finished:
            return lines
    raise LimitError(f"Over {MAX_READINGS} comments hold a fence that they do not close. Close it.")


class _Cutter:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._text = "".join(f"{text}\n" for _, text in lines)
        self._starts = [0, *accumulate(len(text) + 1 for _, text in lines)]
        tokens: list[Token] = []
        parser().block.parse(self._text, parser(), {}, tokens)
        # For each line, the kind of its innermost block, and the block's first and last lines.
        self._blocks = [("", number, number) for number in range(len(lines))]
        kind = ""
        for token in tokens:
            kind = {"table_open": "table", "table_close": ""}.get(token.type, kind)
            if token.type == "figure_open" and token.map:
                for number in range(token.map[0], token.map[0] + len(token.meta["lines"])):
                    self._blocks[number + 1] = ("options", number + 1, number + 1)
            elif token.map and token.type in (*CODE, "math_block", "inline"):
                first, end = token.map
                self._blocks[first:end] = [(kind or token.type, first, end - 1)] * (end - first)

    def _line_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def cut(self) -> tuple[list[Line], bool]:
        """The lines less their comments, and whether those were all.

        A comment that opens a fence and leaves it open has misled us about where the code is.
        """
        text, spans, position, formula_end = self._text, [], 0, 0
        unclosed: set[str] = set()
        while found := SIGN.search(text, position):
            position, number = found.end(), self._line_at(found.start())
            kind, _, last = self._blocks[number]
            block_end = self._starts[last + 1]
            if kind in CODE:
                position = block_end
            elif found["ticks"]:
                closing = re.compile(f"(?<!`){found[0]}(?!`)").search(text, position, block_end)
                position = closing.end() if closing else position
            elif found["math"] and position > formula_end:
                formula = FORMULA.match(text, found.start(), block_end)
                formula_end = formula.end() if formula else formula_end
            elif found["comment"]:
                # In a formula, % begins LaTeX's own comment, which ends with its line.
                if found[0] == "%%" and (kind == "math_block" or position < formula_end):
                    continue
                end = None if found[0] in unclosed else comment_end(text, found)
                if end is None:
                    unclosed.add(found[0])
                    self._report_unclosed(found, number)
                    continue
                spans.append((found.start(), end))
                position, last_line = end, self._line_at(end - 1)
                kind, first, last = self._blocks[last_line]
                if kind in (*CODE, "math_block") and number < first and last_line < last:
                    return self._less(spans), False
        return self._less(spans), True

    def _report_unclosed(self, found: re.Match[str], number: int) -> None:
        place = self._lines[number][0]
        advice = f"Close it, or put {found[0]} in `backticks` to show it."
        # At the start of a line, other tools hide all that follows. Within one, they print it.
        if not self._text[self._starts[number] : found.start()].strip(" \t>"):
            raise SourceError(place, f"This comment is never closed. {advice}")
        warn(place, f"{found[0]} opens no comment, and is printed. {advice}")

    def _less(self, spans: list[tuple[int, int]]) -> list[Line]:
        kept: list[Line] = []
        done, index = 0, 0
        while index < len(spans):
            first = last = self._line_at(spans[index][0])
            opening, pieces, position = spans[index][0], [], self._starts[first]
            while index < len(spans) and self._line_at(spans[index][0]) == last:
                pieces.append(self._text[position : spans[index][0]])
                position = spans[index][1]
                last, index = self._line_at(position - 1), index + 1
            text = tidy_join([*pieces, self._text[position : self._starts[last + 1] - 1]])
            kept += self._lines[done:first]
            done = last + 1
            if text.strip():
                kept.append((self._lines[first][0], text))
            elif self._parts_blocks(opening, first):
                kept.append((self._lines[first][0], BREAK))
        return kept + self._lines[done:]

    def _parts_blocks(self, opening: int, number: int) -> bool:
        """An HTML comment at the margin ends a paragraph or a list, and is written to do so."""
        is_html = opening == self._starts[number] and self._text[opening] == "<"
        return is_html and self._blocks[number][0] not in ("table", "options", "math_block")

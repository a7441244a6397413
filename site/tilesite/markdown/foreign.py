"""Syntax that is not ours, and would be printed as typed. It is refused with our spelling."""

import re
import tomllib
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tilesite.markdown.macros import COMMAND

UNCLOSED_NUMBER = re.compile(
    r"\{\{\s*[A-Za-z][\w-]+(?:\s+[\w-]+=|\s+\}(?!\s*[,}]))"
    r"|(?<!\{)\{\s*[A-Za-z][\w-]+\s+[\w-]+=[^{}\n]{1,500}\}\}"
)


class Spellings:
    def __init__(self, table: str) -> None:
        advice = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[table]
        self.pattern = re.compile("|".join(f"({pattern})" for pattern in advice), re.MULTILINE)
        self._advice: list[str] = list(advice.values())

    def advice(self, found: re.Match[str]) -> str:
        return self._advice[(found.lastindex or 0) - 1].replace(
            "{0}", found[0].splitlines()[0][:60].strip()
        )


PROSE, DOUBTFUL, FENCES = map(Spellings, ("prose", "doubtful", "fences"))


def foreign_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("text", "foreign", _foreign)
    markdown.inline.ruler.push("unclosed_number", _unclosed)
    markdown.inline.ruler.before("escape", "unfinished_macro", _unfinished)


def _foreign(state: StateInline, silent: bool) -> bool:
    if not silent and (found := DOUBTFUL.pattern.match(state.src, state.pos, state.posMax)):
        token = state.push("warning", "", 0)
        token.content, token.hidden = DOUBTFUL.advice(found), True
    if not (found := PROSE.pattern.match(state.src, state.pos, state.posMax)):
        return False
    message = f"{PROSE.advice(found)} To show it, put it in `backticks`."
    return _refuse(state, silent, found.end(), message)


def _unclosed(state: StateInline, silent: bool) -> bool:
    found = UNCLOSED_NUMBER.match(state.src, state.pos, state.posMax)
    message = "A number needs two braces on each side, as in {{ degree tiling=cairo }}."
    return bool(found and _refuse(state, silent, found.end(), message))


def _unfinished(state: StateInline, silent: bool) -> bool:
    """The rule for formulas comes first, and takes each definition that is whole."""
    found = COMMAND.match(state.src, state.pos, state.posMax)
    message = found and f"{found[0].strip()} is unfinished. Is a brace missing?"
    return bool(message and _refuse(state, silent, state.posMax, message))


def _refuse(state: StateInline, silent: bool, stop: int, message: str) -> bool:
    if not silent:
        state.push("mistake", "", 0).content = message
    state.pos = stop
    return True

"""What people bring from elsewhere that CommonMark would print as typed: LaTeX, spaces in paths."""

import re
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

REFERENCE = re.compile(r"\\(ref|eqref|autoref|[Cc]ref)\s*\{([^{}]{1,200})\}")
COMMAND = re.compile(r"\\([A-Za-z]+)\*?(?:\[[^\[\]]{0,200}\]){0,2}\{")
OUR_SPELLINGS = {
    "cite": "[@key], [see @key, p. 3] or @key",
    "footnote": "[^label], and a paragraph that starts [^label]:",
    "emph": "*words*",
    "textit": "*words*",
    "textbf": "**words**",
    "texttt": "`words`",
    "section": "## A heading",
    "subsection": "### A heading",
    "url": "<https://example.org>",
    "href": "[words](https://example.org)",
    "includegraphics": "![what it shows](picture.png)",
}
# A file's name, up to the title or bracket that ends the link. The extension tells it from prose.
FILE_NAME = re.compile(
    r"""(?:[^\n<>()":]|\([^\n()]{0,50}\)){1,300}?\.[A-Za-z]\w{1,4}(?:#[\w-]*)?"""
    r"""(?=\s*(?:"[^"]*"\s*|'[^']*'\s*)?\))"""
)


def habits_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("escape", "latex_command", _command)
    markdown.helpers = SimpleNamespace(  # type: ignore[assignment]
        parseLinkLabel=helpers.parseLinkLabel,
        parseLinkTitle=helpers.parseLinkTitle,
        parseLinkDestination=_destination,
    )


def _command(state: StateInline, silent: bool) -> bool:
    if found := REFERENCE.match(state.src, state.pos, state.posMax):
        kind, content = "reference", found[2]
    elif found := COMMAND.match(state.src, state.pos, state.posMax):
        spelling = OUR_SPELLINGS.get("cite" if "cite" in found[1].lower() else found[1])
        if not spelling:
            return False
        kind = "mistake"
        content = rf"\{found[1]} is LaTeX. Write {spelling}, or put it in `backticks` to show it."
    else:
        return False
    if not silent:
        if state.pending.endswith("~"):
            state.pending = state.pending[:-1] + "\N{NO-BREAK SPACE}"
        token = state.push(kind, "", 0)
        token.content, token.info = content, found[1] or ""
    state.pos = found.end()
    return True


def _destination(text: str, start: int, limit: int) -> object:
    destination = helpers.parseLinkDestination(text, start, limit)
    found = FILE_NAME.match(text, start, limit)
    if found and " " in found[0]:
        destination.ok, destination.pos, destination.str = True, found.end(), unescapeAll(found[0])
    return destination

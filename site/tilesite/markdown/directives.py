"""What a `:::` line opens, in our spelling, Pandoc's or Quarto's; and GitHub's `> [!NOTE]`."""

import re
from typing import NamedTuple

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from tilesite.markdown.attributes import ATTRIBUTES, read_attributes
from tilesite.mistakes import suggestion

ALERTS = ("note", "tip", "important", "warning", "caution")
# By the prefix of their labels.
THEOREMS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "rem": "remark",
    "prf": "proof",
}
# What may come before a name, as in [@fig:gun], {#fig-gun} and \label{eq:rule}.
PREFIXES = THEOREMS | {"fig": "figure", "tbl": "table", "tab": "table", "ex": "exercise"}
PREFIXES |= {"eq": "equation", "sec": "section"}

DIRECTIVE = re.compile(r":{3,}\s*([^\s:{]*)\s*(.*)")
ALERT = re.compile(r"\[!([A-Za-z]+)\][-+]?(?:[ \t]+(.*))?(?:\n|$)")


class Directive(NamedTuple):
    # Empty for the line that closes a block.
    name: str
    argument: str = ""
    # The label of a block that has a title too, or that Pandoc's attributes name.
    id: str = ""
    is_div: bool = False


def split_name(typed: str) -> tuple[str | None, str]:
    """The series that its prefix stands for, if it has one, and the name."""
    typed = typed.strip().lower()
    found = re.fullmatch(r"([a-z]+)[:-](.+)", typed)
    return (
        (PREFIXES[found[1]], found[2].strip()) if found and found[1] in PREFIXES else (None, typed)
    )


def read_directive(line: str) -> Directive | None:
    if not (found := DIRECTIVE.match(line)):
        return None
    name, argument = found[1].lower(), found[2]
    braces = argument.rstrip(": ")
    if ATTRIBUTES.fullmatch(braces) and name in ("", *THEOREMS.values()):
        return _div(name, braces)
    if not name:
        return Directive(braces if braces.startswith("{") else "")
    if name not in THEOREMS.values():
        return Directive(name, argument)
    # A name is one word, and comes before any title. A title alone starts with a capital.
    first, _, rest = argument.partition(" ")
    if re.fullmatch(r"[a-z\d][\w:-]*", first) and not (rest and name == "proof"):
        return Directive(name, rest.strip(), first)
    return Directive(name, argument, "" if rest or not first.isidentifier() else first.lower())


def _div(name: str, braces: str) -> Directive:
    attributes = read_attributes(braces)
    id, title = attributes.get("id", ""), attributes.get("title") or attributes.get("name", "")
    classes = attributes.get("class", "").split()
    kinds = [name, *(each.removeprefix("callout-") for each in classes), split_name(id)[0]]
    known = (*ALERTS, *THEOREMS.values(), "figure", "table", "hidden")
    name = next((kind for kind in kinds if kind and kind in known), braces)
    if name in ALERTS and attributes.get("collapse") == "true":
        name = "details"
    return Directive(name, title, id, is_div=True)


def title_tokens(title: str, line: int) -> list[Token]:
    """What follows the opening of an alert or a theorem."""
    inline = Token("inline", "", 0, content=title, map=[line, line + 1], children=[])
    return [inline, Token("title_close", "", 0)]


def find_alerts(state: StateCore) -> None:
    """markdown-it's own alerts take no title, and print any kind that they do not know."""
    tokens: list[Token] = []
    quotations: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "blockquote_open":
            quotations.append(token)
        elif token.type == "blockquote_close" and quotations.pop().type == "alert_open":
            token.type = "alert_close"
        elif [each.type for each in tokens[-3:]] == ["blockquote_open", "paragraph_open", "inline"]:
            if not (token.map and (found := ALERT.match(token.content))):
                continue
            opening, kind, line = tokens[-3], found[1].lower(), token.map[0]
            token.content, token.map = token.content[found.end() :], [line + 1, token.map[1]]
            opening.type, opening.info, opening.meta = "alert_open", kind, {"closed": True}
            tokens[-2:-2] = title_tokens(found[2] or "", line)
            if kind not in ALERTS:
                fix = suggestion(found[1].upper(), map(str.upper, ALERTS))
                opening.type, opening.content = "mistake", f"There is no alert [!{found[1]}]. {fix}"
    state.tokens[:] = tokens

"""A page's formulas, typeset together, with their numbers and labels."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from xml.etree import ElementTree

from markdown_it.token import Token
from markupsafe import Markup, escape

from tilesite.markdown.delimiters import DISPLAYED, FORMULAS, MAX_LENGTH
from tilesite.markdown.habits import REFERENCE
from tilesite.markdown.labels import Labels
from tilesite.markdown.macros import Macros
from tilesite.markdown.prose import become_html, place_of
from tilesite.mistakes import Mistakes
from tilesite.toolchain.mathml import Formula, typeset

# An equation scrolls, so it is focusable. A paragraph cannot hold a div.
WRAPPERS = {
    "math_block": Markup('<div class="equation" tabindex="0">{}{}</div>\n'),
    "math_inline_double": Markup('<span class="equation" tabindex="0">{}{}</span>'),
    "math_inline": Markup("{}{}"),
}
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
SETS_ITS_NUMBERS = re.compile(r"\\tag\b|\\begin\{(?:equation|align|alignat|gather|multline)\*?\}")
RARER_ENVIRONMENT = re.compile(
    r"\\begin\{(eqnarray|flalign|displaymath)(\*?)\}(.*?)\\end\{\1\2\}", re.DOTALL
)
# Stand-ins for numbers that depend on the rest of the page, so that Temml's results can be kept.
NEXT, REFERRED = "TLNEXT", "TLREF{}X"


def typeset_formulas(
    tokens: Iterable[Token], macros: Macros, labels: Labels, mistakes: Mistakes
) -> None:
    found = []
    for token in _formulas(tokens):
        if reference := REFERENCE.fullmatch(token.content.strip()):
            token.type, token.info, token.content = "reference", reference[1], reference[2]
        elif len(token.content) > MAX_LENGTH:
            message = f"A formula may have {MAX_LENGTH:,} characters. Is a $ missing?"
            mistakes.add(place_of(token), message)
        else:
            latex = ""
            with mistakes.caught(place_of(token)):
                latex = macros.applied(token.content)
            if latex:
                found.append((token, _formula(token, latex)))
            else:
                become_html(token, Markup())
    results = typeset(formula for _, formula in found)
    numbers, numbered = count(1), []
    for token, formula in found:
        mathml, problem = results[formula]
        if problem:
            mistakes.add(
                place_of(token),
                f"The formula '{' '.join(token.content.strip()[:60].split())}' cannot be read. "
                rf"{problem.rstrip('.')}. If it is no formula, write \$ for a dollar sign.",
            )
        numbered.append(_numbered(token, str(mathml), numbers, labels))
    for (token, _), text in zip(found, numbered, strict=True):
        for place, (command, name) in enumerate(REFERENCE.findall(token.content)):
            with mistakes.caught(place_of(token)):
                number = escape(labels.text_of(command, name)[1])
                text = text.replace(REFERRED.format(place), number)
        anchors = (Markup('<a id="{}"></a>').format(label.id) for label in token.meta["labels"])
        html = WRAPPERS[token.type].format(Markup().join(anchors), Markup(text))
        become_html(token, html, Markup(text).striptags())


def _formulas(tokens: Iterable[Token]) -> Iterator[Token]:
    """The first display in an `:::equation` takes the block's name as a label."""
    block = None
    for token in tokens:
        if token.type in ("figure_open", "figure_close"):
            block = token if (token.type, token.info) == ("figure_open", "equation") else None
        elif token.type in FORMULAS:
            if token.meta.get("id"):
                token.content += f"\n\\label{{{token.meta['id']}}}"
            if block and token.type in DISPLAYED:
                token.content += rf" \label{{{re.sub('[{}]', '', block.content) or 'unnamed'}}}"
                block.meta["formula"], block = token, None
            yield token


def _formula(token: Token, latex: str) -> Formula:
    places = count()
    latex = RARER_ENVIRONMENT.sub(_as_amsmath, LABEL.sub("", latex)).strip()
    latex = REFERENCE.sub(lambda _: rf"\text{{{REFERRED.format(next(places))}}}", latex)
    if token.meta.get("id"):
        # The label is for the whole display, whose rows have no numbers.
        latex = re.sub(r"(\\(?:begin|end)\{(?:align|gather))\*", r"\1ed", latex)
    displayed = token.type in DISPLAYED
    if displayed and LABEL.search(token.content) and not SETS_ITS_NUMBERS.search(latex):
        latex += f"\n\\tag{{{NEXT}}}"
    return Formula(latex, displayed)


def _as_amsmath(found: re.Match[str]) -> str:
    name, rows = "equation*" if found[1] == "displaymath" else f"align{found[2]}", found[3]
    if found[1] == "eqnarray":
        # It has a column for the relation, as in a &=& b.
        rows = re.sub(r"(?<!\\)&((?:(?!\\\\|\\begin|\\end)[^&])*)&", r"&\1 ", rows)
    return rf"\begin{{{name}}}{rows}\end{{{name}}}"


def _labelled_rows(latex: str) -> Iterator[tuple[str, int]]:
    """Each label, and the row of the outermost environment that it is in."""
    row = depth = 0
    for found in re.finditer(rf"{LABEL.pattern}|\\(?:begin|end)\b|\\.|[{{}}]", latex):
        depth += (found[0] in ("{", r"\begin")) - (found[0] in ("}", r"\end"))
        row += found[0] == r"\\" and depth == 1
        if found[1] is not None:
            yield found[1], row


def _numbered(token: Token, mathml: str, numbers: Iterator[int], labels: Labels) -> str:
    """Temml would leave the counting to CSS, which skips whatever is hidden."""

    def number(found: re.Match[str]) -> str:
        n = next(numbers)
        return str(n) if found[0] == NEXT else f'<span class="tml-tag">({n})</span>'

    mathml = re.sub(f'{NEXT}|<span class="tml-eqn"></span>', number, mathml)
    token.meta["labels"] = []
    if LABEL.search(token.content) and 'class="tml-tag"' in mathml:
        table = ElementTree.fromstring(mathml).iterfind(".//{*}mtable")
        tags = [row.find(".//*[@class='tml-tag']") for row in next(table)]
        present = [tag for tag in tags if tag is not None]
        for name, row in _labelled_rows(token.content):
            tag = present[0] if len(present) == 1 else dict(enumerate(tags)).get(row)
            if tag is not None:
                printed = "".join(tag.itertext()).removeprefix("(").removesuffix(")")
                id = name if name == token.meta.get("id") else None
                token.meta["labels"].append(labels.add_equation(name, printed, id))
    return mathml

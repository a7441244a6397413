"""LaTeX formulas as MathML, by Temml under Deno, and the styles that a page needs for them."""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup

from tilesite.toolchain import cache, deno

TOOL = deno.WEB / "tools/mathematics.mjs"
TEXT = re.compile(r"\\(?:text(?:rm|sf|tt|bf|md|it|sl|sc|up|normal)?|mbox)\s*\{[^{}$]*\}")
DEFINES = re.compile(r"\\(?:def|[a-z]+command|newenvironment)\b")
COLOUR = re.compile(r"(color(?:box)?\s*\{)#([\dA-Fa-f]{6}\})")
# What a text font cannot draw: whatever stretches, large operators, and the further alphabets.
NEEDS_FONT = re.compile(
    r'stretchy="true"|minsize|linethickness="0|<m(?:sqrt|root|over|under|table)'
    "|[∏-∑∫-∳⋀-⋃⟀-⟿⤀-⫿ℂ-ℸ\U0001d400-\U0001d7ff]"
)


class Formula(NamedTuple):
    latex: str
    displayed: bool = False


class Typeset(NamedTuple):
    mathml: Markup
    # Why there is no MathML, if there is none.
    problem: str


def typeset(formulas: Iterable[Formula]) -> dict[Formula, Typeset]:
    """All in one run of Deno, which is not started again until one of them changes."""
    batch = sorted(set(formulas))
    if not batch:
        return {}
    job = json.dumps([(_escaped(it.latex), it.displayed, _symbols(it)) for it in batch]).encode()

    def run() -> bytes:
        temml = deno.packages() / "temml"
        return deno.run(TOOL, temml, reads=[temml], given=job)

    key = ("mathml", job, TOOL.read_bytes(), deno.packages_digest())
    results = json.loads(cache.remember(key, run))
    return {
        formula: Typeset(Markup(mathml), problem)
        for formula, (mathml, problem) in zip(batch, results, strict=True)
    }


def _escaped(latex: str) -> str:
    r"""Take 50% and \text{R&D} as they are meant, where TeX would see a comment and a column."""
    # In a macro's definition, #1 is a parameter, and a colour has to do without its #.
    special = r"(?<!\\)(?:[&%_]|#(?!\d))" if DEFINES.search(latex) else r"(?<!\\)[&%_#]"
    latex = TEXT.sub(lambda text: re.sub(special, r"\\\g<0>", text[0]), COLOUR.sub(r"\1\2", latex))
    return re.sub(r"(?<=\d)%", r"\\%", latex)


def _symbols(formula: Formula) -> dict[str, str]:
    """Temml knows only the commoner of the names that LaTeX's packages give to characters."""
    codes = {name: convert_symbol(name) for name in re.findall(r"\\[A-Za-z]+", formula.latex)}
    return {name: _spelled(chr(int(code, 16))) for name, code in codes.items() if code}


def _spelled(character: str) -> str:
    """Temml reads a combining mark only after a letter, or by its code."""
    return rf'{{\char"{ord(character):X}}}' if unicodedata.combining(character) else character


def styles_for(html: str) -> set[str]:
    """The front-end entries that the formulas in this HTML need."""
    formulas = "".join(re.findall(r"<math\b.*?</math>", html, re.DOTALL))
    if not formulas:
        return set()
    font = {"styles/mathematics-font"} if NEEDS_FONT.search(formulas) else set()
    return {"styles/mathematics", *font}

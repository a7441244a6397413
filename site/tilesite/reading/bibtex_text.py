"""The LaTeX of a BibTeX field, and the HTML that reference managers leave in it, as safe HTML.

Whatever cannot be set is printed as typed, and is added to `problems`.
"""

import html
import re
from functools import cache

from markupsafe import Markup, escape
from pylatexenc import latex2text, latexwalker, macrospec

from tilesite.toolchain.mathml import Formula, typeset

# Two private-use characters enclose a formula until it is typeset.
OPEN, CLOSE = "\ue000", "\ue001"
# Zotero escapes the dollar signs of a formula too. Prices are told apart as they are in prose.
FORMULA = re.compile(rf"{OPEN}([^{CLOSE}]*){CLOSE}|(?<!\d)\$(?!\s)([^${OPEN}]+)(?<!\s)\$(?!\d)")
TAGS = {
    **dict.fromkeys(("i", "em", "italic"), "em"),
    **dict.fromkeys(("b", "strong", "bold"), "strong"),
    **dict.fromkeys(("sub", "inf"), "sub"),
    "sup": "sup",
    # These leave their text.
    **dict.fromkeys(("span", "scp", "sc", "tt", "u", "p", "title"), ""),
}
TAG = re.compile(rf"(?i)<(/?)({'|'.join(TAGS)})(?: (?:class|style)=[^<>]*)?>")
ITALIC, BOLD = "<i>%s</i>", "<b>%s</b>"
WRAPPERS = {
    **dict.fromkeys(("emph", "textit", "textsl", "mkbibemph", "mkbibitalic", "mathit"), ITALIC),
    **dict.fromkeys(("textbf", "mkbibbold", "mathbf"), BOLD),
    **dict.fromkeys(("enquote", "mkbibquote"), "“%s”"),
    **dict.fromkeys(("texttt", "textsf", "textup", "textrm", "textsc", "textnormal"), "%s"),
    **dict.fromkeys(("textmd", "text", "mathrm", "mbox", "hbox", "underline", "autocap"), "%s"),
    **dict.fromkeys(
        ("NoCaseChange", "nopunct", "mkbibacro", "smash", "acro", "singleletter"), "%s"
    ),
    **dict.fromkeys(("noopsort", "noop", "hyphenation", "selectlanguage", "vphantom"), ""),
    "mkbibparens": "(%s)",
    "mkbibbrackets": "[%s]",
    "textsubscript": "<sub>%s</sub>",
    "textsuperscript": "<sup>%s</sup>",
    "doi": "doi:%s",
}
# Of their two arguments, these print the second.
SECONDS = ("href", "foreignlanguage", "texorpdfstring")
# These last to the end of their group.
SWITCHES = {
    **dict.fromkeys(("em", "it", "sl", "itshape", "slshape"), ITALIC),
    **dict.fromkeys(("bf", "bfseries"), BOLD),
}
SYMBOLS = {
    **dict.fromkeys(("sc", "rm", "tt", "sf", "scshape", "upshape", "ttfamily", "sffamily"), ""),
    **dict.fromkeys(("normalfont", "small", "footnotesize", "unskip", "xspace", "allowbreak"), ""),
    **dict.fromkeys(("relax", "protect", "/", "-", "@", "nobreak"), ""),
    **dict.fromkeys(("addspace", "addnbspace", "addabbrvspace", "space", "newblock", "par"), " "),
    **dict.fromkeys(("bibnamedelima", "bibnamedelimb", "bibnamedelimi", "newline"), " "),
    **dict.fromkeys(("adddot", "bibinitperiod"), "."),
    **dict.fromkeys(("hyphen", "nbhyphen"), "-"),
    **dict.fromkeys(("slash", "addslash"), "/"),
    **{logo: logo for logo in ("TeX", "LaTeX", "BibTeX", "XeTeX", "LuaTeX", "ConTeXt", "AmS")},
    "LaTeXe": "LaTeX2ε",
    "addcomma": ",",
    "addcolon": ":",
    "bibrangedash": "–",
    "S": "§",
    "P": "¶",
    "thinspace": " ",
    "emdash": "—",
    "cprime": "′",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textbackslash": "\\",
    "textasciicircum": "^",
    "textasciitilde": "~",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textquotedbl": '"',
}
MAX_EXPANSIONS = 5
ACCENTS = {*"`'^\"~=.", *"bcdkruvH"}
ADDRESS = re.compile(r"\\(?:url|path|nolinkurl)\s*\{([^{}]*)\}|(https?://[^\s{}]+)")
MOLECULE = re.compile(r"((?:[A-Z][a-z]?\d*|[()\[\]]\d*)+)(?:\^\{?(\d*[+-])\}?|([+-]))?")
# UTF-8 that was once read as Latin-1, and the mark of a character that was lost.
DAMAGE = re.compile("[ÂÃ][\x80-\xbf]|â€|\N{REPLACEMENT CHARACTER}")


class _Converter(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def __init__(self, problems: list[str]) -> None:
        super().__init__(latex_context=_contexts()[1], strict_latex_spaces=True)
        self._problems = problems

    def nodelist_to_text(self, nodelist: list[latexwalker.LatexNode]) -> str:
        pieces, in_arguments = [], False
        for index, node in enumerate(nodelist):
            name = getattr(node, "macroname", None)
            if name in SWITCHES:
                pieces.append(SWITCHES[name] % self.nodelist_to_text(nodelist[index + 1 :]))
                break
            if isinstance(node, latexwalker.LatexEnvironmentNode):
                name = "begin"
            if name and not _knows(name):
                advice = "Write the date" if name == "today" else "Write what it stands for"
                self._problems.append(f"has \\{name}, which is printed as typed. {advice}")
                in_arguments = True
            elif not isinstance(node, latexwalker.LatexGroupNode):
                in_arguments = False
            pieces.append(node.latex_verbatim() if in_arguments else self.node_to_text(node))
        return "".join(pieces)

    def math_node_to_text(self, node: latexwalker.LatexMathNode) -> str:
        return OPEN + "".join(part.latex_verbatim() for part in node.nodelist).strip() + CLOSE

    def macro_node_to_text(self, node: latexwalker.LatexMacroNode) -> str:
        if node.macroname in ("ce", "ensuremath"):
            argument = node.nodeargd.argnlist[0].latex_verbatim()
            if node.macroname == "ensuremath":
                return f"{OPEN}{argument}{CLOSE}"
            return _molecule(argument[1:-1]) or f"{OPEN}\\ce{argument}{CLOSE}"
        text = str(super().macro_node_to_text(node))
        # An accent on nothing is the sign itself.
        return text or (node.macroname if node.macroname in "~^" else "")


def _knows(name: str) -> bool:
    """pylatexenc's other commands drop their text, or print a placeholder or the date."""
    if name in {*WRAPPERS, *SYMBOLS, *SECONDS, *ACCENTS, "ce", "ensuremath", "%"}:
        return True
    text = getattr(_contexts()[1].get_macro_spec(name), "simplify_repl", None)
    return isinstance(text, str) and 0 < len(text) <= 3 and "%" not in text


def _molecule(typed: str) -> str | None:
    if not (found := MOLECULE.fullmatch(typed)):
        return None
    charge = (found[2] or found[3] or "").replace("-", "−")
    return re.sub(r"\d+", r"<sub>\g<0></sub>", found[1]) + (charge and f"<sup>{charge}</sup>")


@cache
def _contexts() -> tuple[macrospec.LatexContextDb, macrospec.LatexContextDb]:
    """Which commands take arguments, and what each becomes."""
    reading = latexwalker.get_default_latex_context_db()
    arguments = [macrospec.MacroSpec(name, "{") for name in (*WRAPPERS, "ce")]
    arguments += [macrospec.MacroSpec(name, "{{") for name in SECONDS]
    reading.add_context_category("fields", macros=arguments, prepend=True)
    writing = latex2text.get_default_latex_context_db()
    texts = {**WRAPPERS, **SYMBOLS, **dict.fromkeys(SECONDS, "%(2)s")}
    macros = [latex2text.MacroTextSpec(name, text, discard=True) for name, text in texts.items()]
    writing.add_context_category("fields", macros=macros, prepend=True)
    return reading, writing


def expanded(latex: str, commands: dict[str, str], limit: int) -> str:
    """With an author's own commands spelled out, until it passes the limit. Ours come first."""

    def meaning(found: re.Match[str]) -> str:
        is_theirs = found[1] in commands and not _knows(found[1]) and found[1] not in SWITCHES
        return f"{{{commands[found[1]]}}}" if is_theirs else found[0]

    for _ in range(MAX_EXPANSIONS):
        if len(latex) <= limit:
            latex = re.sub(r"\\([A-Za-z]+) ?", meaning, latex)
    return latex


def field_html(latex: str, problems: list[str]) -> Markup:
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), _decoded(latex, problems))
    if found := DAMAGE.search(text):
        problems.append(f"has {found[0]!r}, left by a wrong encoding. Type the letter again")
    formulas = [Formula(found[1] or found[2] or "") for found in FORMULA.finditer(text)]
    results = typeset(formulas)
    # The formulas stand aside, so that emphasis may run across one.
    first, *rest = _with_tags(FORMULA.sub(OPEN, text), problems).split(OPEN)
    pieces = [first]
    for formula, after in zip(formulas, rest, strict=False):
        if not (mathml := results[formula].mathml):
            problems.append(f"has the formula ${formula.latex}$, printed as typed. Correct it")
        pieces += [mathml or escape(f"${formula.latex}$"), after]
    return Markup("".join(pieces))


def _decoded(latex: str, problems: list[str]) -> str:
    def verbatim(found: re.Match[str]) -> str:
        address = re.sub(r"\\?~", r"\\textasciitilde{}", found[1] or found[2] or "")
        return address.replace("--", "-{}-")

    # In a field these are meant as themselves, not as a comment, a column and a parameter.
    latex = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", ADDRESS.sub(verbatim, latex))
    if len(re.findall(r"(?<!\\)\$", latex)) % 2 or re.search(r"(?<!\\)\$\d[^$\\]* \$\d", latex):
        latex = re.sub(r"(?<!\\)\$", r"\\$", latex)
    known = len(problems)
    text = _Converter(problems).latex_to_text(latex, latex_context=_contexts()[0])
    # An exporter may have escaped the backslash of a command.
    escaped = re.search(r"\\[A-Za-z]+", FORMULA.sub("", text).replace(OPEN, ""))
    if len(problems) == known and (escaped or re.search(r"\$\\backslash\$ ?[A-Za-z]", latex)):
        problems.append("has a command with its backslash escaped. Write what it stands for")
    return " ".join(re.sub(r"`([^`']*)'", r"‘\1’", text).split())


def _with_tags(text: str, problems: list[str]) -> str:
    """Escaped, but for the tags that we know and that are closed."""
    pieces: list[str] = []
    opened: list[tuple[str, int]] = []
    done = 0
    for found in TAG.finditer(text):
        pieces += [escape(text[done : found.start()]), escape(found[0])]
        done, name = found.end(), found[2].lower()
        if not found[1]:
            opened.append((name, len(pieces) - 1))
        elif opened and opened[-1][0] == name:
            tag = TAGS[name]
            pieces[opened.pop()[1]], pieces[-1] = tag and f"<{tag}>", tag and f"</{tag}>"
    markup = "".join([*pieces, escape(text[done:])])
    if left := re.search(r"&lt;/?([A-Za-z][\w:]*)(?: [\w:]+=.*?)?/?&gt;", markup):
        problems.append(f"has the tag <{left[1]}>, which is printed as typed. Write it in LaTeX")
    return markup

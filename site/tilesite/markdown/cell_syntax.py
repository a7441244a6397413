"""A `{python}` fence and its options, which are spelled as in Quarto."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from tilesite.markdown.prose import Prose, place_of
from tilesite.markdown.syntax import OPTION
from tilesite.mistakes import Place, SourceError, suggestion, warn
from tilesite.reading.options import Options

FENCE = re.compile(r"\{\s*python(?![\w.-])(.*)\}(.*)", re.IGNORECASE)
OPTION_LINE = re.compile(r"#\s?\|(.*)")
FLAGS = {"echo": True, "eval": True, "include": True, "output": True, "error": False}
# Quarto's others. They change only how a cell looks, so it is safe to pass over them.
COSMETIC = re.compile(
    r"(?:fig|tbl|lst|code|out|layout|cap)(?:[-.][\w.-]+)?|warning|message|cache|column|classes|tags"
)


@dataclass
class Cell:
    # Its place among the page's cells, from 1.
    name: str
    source: str
    # That of the source's first line.
    place: Place
    label: str
    echo: bool
    eval: bool
    include: bool
    output: bool
    error: bool

    def place_of(self, line: int) -> Place:
        return Place(self.place.file, self.place.line + line - 1)


def is_cell(token: Token) -> bool:
    return token.type == "fence" and bool(FENCE.fullmatch(token.info.strip()))


def read_cell(token: Token, number: int, prose: Prose) -> Cell:
    """A cell whose options are at fault is not to be run."""
    fence, lines = place_of(token), token.content.rstrip().split("\n")
    head = next((n for n, it in enumerate(lines) if it.strip() and not OPTION_LINE.match(it)), None)
    head = len(lines) if head is None else head
    flags, label = FLAGS | {"eval": False}, ""
    with prose.mistakes.caught(fence):
        if (found := FENCE.fullmatch(token.info.strip())) and "".join(found.groups()).strip():
            advice = "Write ```{python}, and each option on a line below it, as #| echo: false."
            raise SourceError(fence, f"A cell's options are not written in its fence. {advice}")
        options = _read_options(lines[:head], fence)
        label = _label(options, prose)
        flags = {name: options.flag(name, default) for name, default in FLAGS.items()}
    place = Place(fence.file, fence.line + 1 + head)
    return Cell(str(number), "\n".join(lines[head:]), place, label, **flags)


def _read_options(lines: list[str], fence: Place) -> Options:
    options, is_passed_over = Options(fence), False
    for number, line in enumerate(lines, fence.line + 1):
        place, text = Place(fence.file, number), line.partition("|")[2]
        if not text.strip() or (is_passed_over and re.match(r"\s\s|\s*-", text)):
            continue
        if not (found := OPTION.fullmatch(text.strip())):
            raise SourceError(place, f"{line[:40]!r} is not an option. Write #| name: value.")
        name, known = found[1].lower(), [*FLAGS, "label"]
        is_passed_over = bool(COSMETIC.fullmatch(name))
        if is_passed_over:
            warn(place, f"Quarto's option {name!r} has no effect on a cell here.")
        elif name in known:
            options.add(name, found[2].partition(" #")[0].strip().strip("\"'"), place)
        else:
            raise SourceError(place, f"A cell has no option {name!r}. {suggestion(name, known)}")
    return options


def _label(options: Options, prose: Prose) -> str:
    if not (label := options.get("label", "")):
        return ""
    if not re.fullmatch(r"[\w-]{1,60}", label):
        raise options.error("label", "A label has up to 60 letters, digits and hyphens.")
    if label in (*prose.ids, "notes", "references"):
        raise options.error("label", f"This page already uses the name {label!r}. Choose another.")
    prose.ids.add(label)
    return label

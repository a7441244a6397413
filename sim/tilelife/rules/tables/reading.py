"""From a .rule file, or an older .table or .tree, to a rule."""

import gc
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import PurePath

from tilelife.errors import LimitError, RuleError
from tilelife.rules.folders import MAX_BYTES, NAME, OURS, SUFFIXES, Folder, files_of
from tilelife.rules.grids import read_grid
from tilelife.rules.scanner import Scanner
from tilelife.rules.tables.lines import Section
from tilelife.rules.tables.looks import read_looks
from tilelife.rules.tables.neighbourhoods import TableNeighbourhood
from tilelife.rules.tables.rule import TableRule
from tilelife.rules.tables.table_text import read_table_section
from tilelife.rules.tables.tree import DecisionTree
from tilelife.rules.tables.tree_text import read_tree_section
from tilelife.tilings.names import SQUARE
from tilelife.user_input import decoded

MAX_LINES = 250_000

Sections = dict[str, Section]

_READERS = {"TABLE": read_table_section, "TREE": read_tree_section}
_HEADING = re.compile(r"@(\S*)\s*(.*)")
_RULE_HEADING = re.compile(r"(?m)^([ \t]*)@(?:TABLE|TREE)[ \t]*(?:#.*)?$")
_NOT_PROSE = ("", *_READERS, "COLORS", "NAMES")


def read_alone(data: bytes, file: str) -> TableRule:
    """Whatever it is saved as, it has the name that its @RULE line gives."""
    name, sections = _split(data, file or "The table")
    name = name or PurePath(file).stem
    if not NAME.fullmatch(name):
        raise RuleError(
            f"{file or 'The table'}, line 1: a table begins with @RULE and a name of letters, "
            f"digits and - _ + ., such as @RULE My-rule{f', not {name[:40]!r}' if name else ''}."
        )
    if not (rule := _rule(name, sections)):
        raise RuleError(f"{file or name} has no @TABLE or @TREE section, so it is not a rule.")
    return rule


def read_enclosed(data: bytes, text: str) -> TableRule | None:
    """The table that a pattern's file holds, on any grid that the rule `text` ends in."""
    rule = _rule(*_split(data, "in its table"))
    return rule and _on_its_grid(rule, text)


def read_named(name: str, text: str, folders: Sequence[Folder]) -> TableRule | None:
    """As in Golly, a file without a table may give the colours of one that is found later."""
    sections: Sections = {}
    is_recoloured = False
    for file, folder in files_of(name, SUFFIXES, folders):
        sections = _split(folder.read(file), file)[1] | sections
        if sections.keys() & _READERS:
            is_ours = folder is OURS and not is_recoloured
            is_filed = bool(folder.where)
            break
        is_recoloured = True
    else:
        return None
    family = name.rpartition("-")[0]
    lenders = [
        *files_of(name, [".colors"], folders),
        *files_of(f"{family}-shared", [".rule"], folders),
    ]
    for lender, folder in lenders[:1] if "COLORS" not in sections else ():
        if colours := _split(folder.read(lender), lender)[1].get("COLORS"):
            sections["COLORS"] = colours
    rule = _rule(PurePath(file).stem, sections)
    assert rule
    return replace(_on_its_grid(rule, text), is_ours=is_ours, is_filed=is_filed)


def _on_its_grid(rule: TableRule, text: str) -> TableRule:
    scanner = Scanner(text.strip())
    scanner.take("[^:]+")
    start, grid = scanner.at, read_grid(scanner) if scanner.take(":") else None
    if scanner.rest:
        raise scanner.error("unexpected {character!r}", scanner.rest[0])
    if grid and grid.star and rule.tiling != SQUARE:
        raise scanner.error(":K mirrors a square grid, so it cannot go with hexagons", at=start)
    return replace(rule, grid=grid)


@lru_cache(maxsize=8)
def _split(data: bytes, file: str) -> tuple[str, Sections]:
    """The name after @RULE, and the first section of each kind."""
    if len(data) > MAX_BYTES:
        raise LimitError(f"{file} is larger than a table's limit of {MAX_BYTES >> 20} MB.")
    # Only comments hold anything but ASCII, and old ones are in forgotten encodings.
    text = decoded(data, errors="replace")
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{file} has more lines than a table's limit of {MAX_LINES:,}.")
    name = kind = ""
    margin = min(map(len, _RULE_HEADING.findall(text)), default=None)
    sections: Sections = {}
    section = opening = Section(file, 1, [])
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.partition("#")[0].strip()
        heading = _HEADING.match(line)
        # Golly's headings are in column 1, but a whole file may have been indented since.
        if heading and (kind in _NOT_PROSE or margin is None or whole.index("@") <= margin):
            section, kind = Section(file, number, []), heading[1].upper() or "@"
            if kind in _READERS and margin is not None and not _RULE_HEADING.match(whole):
                kind = "@"
            sections.setdefault(kind, section)
            name = name or heading[2] * (kind == "RULE")
        elif line:
            section.lines.append((number, line))
    if not sections and opening.lines:
        kind = "TREE" if opening.lines[0][1].startswith("num_") else "TABLE"
        sections["COLORS" if file.lower().endswith(".colors") else kind] = opening
    return name, sections


def _rule(name: str, sections: Sections) -> TableRule | None:
    if not (kind := next((kind for kind in sections if kind in _READERS), None)):
        return None
    body = "\n".join([f"@{kind}", *(line for _, line in sections[kind].lines)])
    neighbourhood, tree = _compiled(_Source(body, kind, sections[kind]))
    looks = read_looks(sections.get("COLORS"), sections.get("NAMES"), tree.states)
    text = "\n".join([f"@RULE {name}", body, *looks.lines(), ""])
    return TableRule(name, text, neighbourhood, tree, looks)


@dataclass(frozen=True)
class _Source:
    """A file and the copy that a page or a link keeps differ in line numbers, but share a tree."""

    body: str
    kind: str
    section: Section = field(compare=False)


@lru_cache(maxsize=8)
def _compiled(source: _Source) -> tuple[TableNeighbourhood, DecisionTree]:
    # Compiling makes millions of tuples and no cycles, and the collector would double its time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return _READERS[source.kind](source.section)
    finally:
        if was_collecting:
            gc.enable()

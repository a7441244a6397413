"""A Markdown file as front matter and tokens, with its includes spliced in."""

import fnmatch
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.token import Token

from tilelife.errors import LimitError, TileLifeError
from tilesite.markdown.comments import Line, without_comments
from tilesite.markdown.front_matter import is_draft, read_parts, settle_layout
from tilesite.markdown.syntax import parser
from tilesite.mistakes import Mistakes, Place
from tilesite.reading.options import Options
from tilesite.reading.source import Source
from tilesite.reading.words import page_language
from tilesite.toolchain.language import Language, current, speaking

MAX_LINES = 100_000
MAX_INCLUDES = 1_000
MAX_INCLUDE_DEPTH = 20


@dataclass
class Document:
    front_matter: Options
    # Each token, inline ones too, has its Place in `meta["place"]`.
    tokens: list[Token]
    # Those of its files that are drafts.
    drafts: list[str]
    language: Language


@dataclass
class Manuscript:
    """A file that is not parsed yet, since it may be a draft, or be in another language."""

    front_matter: Options
    lines: list[Line]
    is_draft: bool = False


def read_manuscript(name: str, source: Source, mistakes: Mistakes) -> Manuscript:
    with mistakes.caught(Place(name)):
        front_matter, lines = read_parts(name, source)
        return Manuscript(front_matter, lines, is_draft(front_matter))
    return Manuscript(Options(Place(name)), [])


def read_document(
    manuscript: Manuscript, source: Source, mistakes: Mistakes, drafts: bool
) -> Document:
    """Without `drafts`, an included file that is one is left out."""
    front_matter, lines = manuscript.front_matter, []
    settle_layout(front_matter)
    language = current()
    if tag := front_matter.get("language"):
        language = page_language(tag, front_matter.error("language", "").place, language)
    includes = _Includes(source, mistakes, drafts)
    with mistakes.caught(front_matter.place):
        lines = includes.expand(manuscript.lines, (front_matter.place.file,))
    with speaking(language):
        tokens = parser().parse(_joined(lines))
    _mark_places(tokens, [place for place, _ in lines])
    shown = [front_matter.place.file] * manuscript.is_draft + includes.drafts_found
    return Document(front_matter, tokens, shown, language)


def walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from walk(token.children or [])


def _joined(lines: list[Line]) -> str:
    return "".join(f"{text}\n" for _, text in lines)


class _Includes:
    def __init__(self, source: Source, mistakes: Mistakes, drafts: bool) -> None:
        self.source = source
        self.drafts = drafts
        self.drafts_found: list[str] = []
        self.mistakes = mistakes
        self.files_read = 0
        self.lines_read = 0

    def expand(self, lines: list[Line], chain: tuple[str, ...]) -> list[Line]:
        self.lines_read += len(lines)
        lines = without_comments(lines)
        text = _joined(lines)
        if "include" not in text.lower():
            return lines
        blocks: list[Token] = []
        parser().block.parse(text, parser(), {}, blocks)
        expanded: list[Line] = []
        done = 0
        for token in blocks:
            if token.type == "include" and token.map:
                start, end = token.map
                place = lines[start][0]
                expanded += lines[done:start]
                done = end
                with self.mistakes.caught(place):
                    for name in self._matches(token.content, place):
                        expanded += [(place, ""), *self._included(name, chain), (place, "")]
        return expanded + lines[done:]

    def _matches(self, target: str, place: Place) -> list[str]:
        wanted = self.source.locate(target.strip("\"'"), beside=place.file)
        if wanted in self.source:
            return [wanted]
        return [name for name in self.source.names if fnmatch.fnmatchcase(name, wanted)] or [wanted]

    def _included(self, name: str, chain: tuple[str, ...]) -> list[Line]:
        if name in chain:
            raise TileLifeError(f"These files include each other: {' → '.join((*chain, name))}.")
        self.files_read += 1
        too_much = self.files_read > MAX_INCLUDES or self.lines_read > MAX_LINES
        if too_much or len(chain) > MAX_INCLUDE_DEPTH:
            raise LimitError(
                f"A page may include {MAX_INCLUDES:,} files, {MAX_INCLUDE_DEPTH} deep, of "
                f"{MAX_LINES:,} lines in all. Split this one."
            )
        front_matter, body = read_parts(name, self.source)
        if is_draft(front_matter):
            if not self.drafts:
                return []
            self.drafts_found.append(name)
        return self.expand(body, (*chain, name))


def _mark_places(tokens: list[Token], places: list[Place]) -> None:
    line = 0
    for block in tokens:
        line = block.map[0] if block.map else line
        block.meta["place"] = places[line]
        offset = 0
        for token in walk(block.children or []):
            token.meta["place"] = places[min(line + offset, len(places) - 1)]
            offset += (token.type in ("softbreak", "hardbreak")) + token.content.count("\n")

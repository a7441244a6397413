"""A Markdown file as front matter and tokens, with its includes spliced in."""

import fnmatch
from collections.abc import Iterator
from dataclasses import dataclass

import yaml
from markdown_it.token import Token

from tilelife.errors import LimitError, TileLifeError
from tilesite.markdown.syntax import parser
from tilesite.mistakes import Mistakes, Place, SourceError
from tilesite.reading.options import Options
from tilesite.reading.source import Source

MAX_LINES = 100_000
MAX_INCLUDES = 1_000
MAX_INCLUDE_DEPTH = 20
MAX_FRONT_MATTER = 20_000

Line = tuple[Place, str]


@dataclass
class Document:
    front_matter: Options
    # Each token, inline ones too, has its Place in `meta["place"]`.
    tokens: list[Token]


def read_document(name: str, source: Source, mistakes: Mistakes) -> Document:
    front_matter, lines = Options(Place(name)), []
    with mistakes.caught(Place(name)):
        head, body = _split(name, source)
        with mistakes.caught(Place(name)):
            _read_front_matter(head, front_matter)
        lines = _Includes(source, mistakes).expand(body, (name,))
    tokens = parser().parse(_joined(lines))
    _mark_places(tokens, [place for place, _ in lines])
    return Document(front_matter, tokens)


def walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from walk(token.children or [])


def _joined(lines: list[Line]) -> str:
    return "".join(f"{text}\n" for _, text in lines)


def _split(name: str, source: Source) -> tuple[list[Line], list[Line]]:
    """The lines of the front matter, and those of the rest."""
    texts = source.text(name).split("\n")
    lines = [(Place(name, number), text) for number, text in enumerate(texts, 1)]
    first = next((index for index, text in enumerate(texts) if text.strip()), 0)
    if texts[first].strip() != "---":
        return [], lines
    for last in range(first + 1, len(texts)):
        if texts[last].strip() == "---":
            return lines[first + 1 : last], lines[last + 1 :]
    raise SourceError(lines[first][0], "The front matter never ends. Close it with a line of ---.")


def _read_front_matter(lines: list[Line], options: Options) -> None:
    text = _joined(lines)
    if len(text) > MAX_FRONT_MATTER:
        raise LimitError(f"The front matter is over the limit of {MAX_FRONT_MATTER:,} characters.")
    advice = 'Write name: value, with the value in "quotes" if it holds a colon.'
    try:
        # Nodes keep their lines and their text: a title of "no" does not become False.
        top = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = lines[min(mark.line if mark else 0, len(lines) - 1)][0]
        raise SourceError(place, f"The front matter is not valid YAML. {advice}") from error
    if top is None:
        return
    if not isinstance(top, yaml.MappingNode):
        raise SourceError(lines[0][0], f"The front matter has no names. {advice}")
    for key, value in top.value:
        place = lines[min(key.start_mark.line, len(lines) - 1)][0]
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        if not all(isinstance(node, yaml.ScalarNode) for node in [key, *items]):
            raise SourceError(place, f"A value here is text or a list of texts. {advice}")
        options.add(key.value.lower(), "\n".join(item.value.strip() for item in items), place)


class _Includes:
    def __init__(self, source: Source, mistakes: Mistakes) -> None:
        self.source = source
        self.mistakes = mistakes
        self.files_read = 0
        self.lines_read = 0

    def expand(self, lines: list[Line], chain: tuple[str, ...]) -> list[Line]:
        self.lines_read += len(lines)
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
        _, body = _split(name, self.source)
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

"""A page's front matter: ours, and that of Pandoc, Quarto, Jekyll and Hugo."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import TypeAlias

import yaml

from tilelife.errors import LimitError
from tilesite.markdown.comments import Line, without_comments
from tilesite.markdown.syntax import BREAK
from tilesite.mistakes import Mistakes, Place, SourceError, warn
from tilesite.reading.comments import OPENING, uncommented
from tilesite.reading.options import FLAGS, Options
from tilesite.reading.source import Source

MAX_FRONT_MATTER = 20_000
# YAML, Hugo's TOML and Hugo's JSON, by the line that opens each.
CLOSINGS = {"---": ("---", "..."), "+++": ("+++",), "{": ("}",)}
NAME_AND_VALUE = re.compile(r'\s*"?[\w-]+"?\s*[:=]')
SYNONYMS = {"author": "authors", "lang": "language"}
ARTICLE_SYNONYMS = {"toc": "contents", "number-sections": "numbered"}
# Each of these makes a draft when it has this value.
HIDING = {"draft": True, "private": True, "published": False, "publish": False}
# Elsewhere these keep a page from some readers, which we cannot do.
RESTRICTING = ("password", "hidden", "unlisted", "headless", "publishdate", "expirydate", "_build")
JEKYLL_LAYOUTS = ("post", "page", "default", "home", "single", "distill")
COMPUTED_DATE = re.compile(r"`r .*`|\\?today|now|last-modified")
# Stands for a value that is more than a list of texts, which no option of ours takes.
NESTED = "\0"

Value: TypeAlias = "str | list[Value] | dict[str, Value]"


def read_parts(name: str, source: Source) -> tuple[Options, list[Line]]:
    """A file's front matter, and the lines after it, comments and all."""
    lines = [(Place(name, n), text) for n, text in enumerate(source.text(name).split("\n"), 1)]
    parts = _split(lines)
    if not parts and OPENING.match(next((t.strip() for _, t in lines if t.strip()), "")):
        bare = without_comments(lines)
        start = next((n for n, (_, t) in enumerate(bare) if t.strip() not in ("", BREAK)), 0)
        if bare[start + 1 :] and NAME_AND_VALUE.match(bare[start + 1][1]):
            parts = _split(bare[start:])
    options = Options(Place(name))
    if not parts:
        return options, lines
    opening, head, body = parts
    if sum(len(text) + 1 for _, text in head) > MAX_FRONT_MATTER:
        raise LimitError(f"The front matter is over the limit of {MAX_FRONT_MATTER:,} characters.")
    for key, value, place in _toml(head) if opening == "+++" else _yaml(head):
        key = SYNONYMS.get(key.lower(), key.lower())
        text = _text(_people(value) if key == "authors" else value, place)
        options.add(key, text if key == "macros" else uncommented(text), place)
    return options, body


def _split(lines: list[Line]) -> tuple[str, list[Line], list[Line]] | None:
    texts = [text.strip() for _, text in lines]
    first = next((index for index, text in enumerate(texts) if text), 0)
    opening = texts[first]
    if found := re.fullmatch(r"\+\+\+(.*=.*)\+\+\+", opening):
        return "+++", [(lines[first][0], found[1].strip())], lines[first + 1 :]
    has_names = any(map(NAME_AND_VALUE.match, texts[first + 1 : first + 10]))
    if opening not in CLOSINGS or (opening != "---" and not has_names):
        return None
    for last in range(first + 1, len(texts)):
        is_at_margin = texts[last] == "---" or lines[last][1].rstrip() == texts[last]
        if texts[last] in CLOSINGS[opening] and is_at_margin:
            head = lines[first : last + 1] if opening == "{" else lines[first + 1 : last]
            return opening, head, lines[last + 1 :]
    advice = f"Close it with a line of {CLOSINGS[opening][0]}."
    raise SourceError(lines[first][0], f"The front matter never ends. {advice}")


def _yaml(lines: list[Line]) -> Iterator[tuple[str, Value, Place]]:
    advice = 'Write name: value, with the value in "quotes" if it holds a colon.'
    try:
        # Nodes keep their lines and their text: a title of "no" does not become False.
        top = yaml.compose("".join(f"{text}\n" for _, text in lines), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        place = lines[min(mark.line if mark else 0, len(lines) - 1)][0]
        raise SourceError(place, f"The front matter is not valid YAML. {advice}") from error
    if top is None:
        return
    if not isinstance(top, yaml.MappingNode):
        raise SourceError(lines[0][0], f"The front matter has no names. {advice}")
    for key, value in top.value:
        place = lines[min(key.start_mark.line, len(lines) - 1)][0]
        if not isinstance(key, yaml.ScalarNode):
            raise SourceError(place, f"A name here is text. {advice}")
        name = _text(key.value, place)
        # Only a person is worth looking into, and aliases can make any value vast.
        yield name, _of_node(value, 3 if name.lower() in ("author", "authors") else 1), place


def _of_node(node: yaml.Node, depth: int) -> Value:
    if isinstance(node, yaml.ScalarNode):
        return str(node.value)
    if not depth:
        return NESTED
    if isinstance(node, yaml.SequenceNode):
        return [
            _of_node(item, min(depth - 1, 2 * isinstance(item, yaml.MappingNode)))
            for item in node.value
        ]
    named = {key.value: value for key, value in node.value if isinstance(key, yaml.ScalarNode)}
    parts = ("name", "literal", "given", "family")
    return {part: _of_node(named[part], depth - 1) for part in parts if part in named}


def _toml(lines: list[Line]) -> Iterator[tuple[str, Value, Place]]:
    try:
        table = tomllib.loads("\n".join(text for _, text in lines))
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        place = lines[min(int(line[1]) if line else 1, len(lines)) - 1][0]
        message = 'The front matter is not valid TOML. Write name = "value".'
        raise SourceError(place, message) from error
    places = {text.partition("=")[0].strip(" \t\"'[]"): place for place, text in reversed(lines)}
    for key, value in table.items():
        yield key, _of_toml(value, 3), places.get(key, lines[0][0])


def _of_toml(value: object, depth: int) -> Value:
    if isinstance(value, list):
        return [_of_toml(item, depth - 1) for item in value] if depth else NESTED
    if isinstance(value, dict):
        return {key: _of_toml(it, depth - 1) for key, it in value.items()} if depth else NESTED
    # Hugo stamps a page with the time, and prints the day.
    return str(value.date() if hasattr(value, "date") else value)


def _people(value: Value) -> Value:
    """Quarto gives each author a name, an affiliation and more."""
    if isinstance(value, list):
        return [_people(person) for person in value]
    if not isinstance(value, dict):
        return value
    parts = [_people(value[key]) for key in ("name", "literal", "given", "family") if key in value]
    return " ".join(part if isinstance(part, str) else NESTED for part in parts) or NESTED


def _text(value: Value, place: Place) -> str:
    items = value if isinstance(value, list) else [value]
    text = "\n".join(item.strip() if isinstance(item, str) else NESTED for item in items)
    try:
        # JSON, and so YAML, spells an emoji as two escapes.
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise SourceError(place, r"A \u escape here is half a character. Type it whole.") from error


def is_draft(options: Options) -> bool:
    return any(options.flag(name) == hides for name, hides in HIDING.items() if name in options)


def settle_layout(options: Options) -> None:
    """Give what other generators say about the layout its meaning here."""
    if options.get("layout", "").lower() in JEKYLL_LAYOUTS:
        message = f"There is no layout {options.pop('layout')!r}, so this page is an article."
        warn(options.error("layout", "").place, message)
    for theirs, ours in ARTICLE_SYNONYMS.items():
        is_article = options.get("layout", "article").lower() == "article"
        if is_article and ours not in options and options.get(theirs, "").lower() in FLAGS:
            options.add(ours, options.pop(theirs), options.error(theirs, "").place)


def keep_known(options: Options, known: Collection[str], mistakes: Mistakes) -> None:
    """Drop the other names. One is a mistake only if to ignore it could do harm."""
    for name, value in list(options.items()):
        place = options.error(name, "").place
        if name in (*known, *HIDING) and NESTED not in value:
            if name == "date" and COMPUTED_DATE.fullmatch(value):
                warn(place, "The date is printed as typed. Write the day itself.")
            continue
        del options[name]
        close = difflib.get_close_matches(name, [*known, "draft"], n=1, cutoff=0.8)
        if name in known:
            mistakes.add(place, f"{name} is text or a list of texts.")
        elif name in RESTRICTING and FLAGS.get(value.lower(), True):
            advice = "Write draft: true to leave it out, or remove this line."
            mistakes.add(place, f"{name!r} cannot keep a page from its readers. {advice}")
        elif close:
            mistakes.add(place, f"The front matter has no {name!r}. Did you mean {close[0]!r}?")
        else:
            warn(place, f"{name!r} in the front matter has no effect.")

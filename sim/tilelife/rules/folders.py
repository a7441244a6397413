"""Where rule tables are looked for. A name is matched against a listing, and never made a path."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tilelife.errors import RuleError
from tilelife.messages import Message
from tilelife.rules.any_rule import NamedRule
from tilelife.tilings.names import SQUARE

MAX_BYTES = 8 * 2**20
SUFFIXES = (".rule", ".table", ".tree")
NAME = re.compile(r"\w[\w.+-]{0,199}")

NAMED_RULES = (
    NamedRule("JvN29", "JvN29", "Von Neumann's wires, which can build more wires.", SQUARE),
)


class Folder(NamedTuple):
    """`where` finishes the sentence "It was looked for...". `read` is given one of `files`.

    Files that are in no real folder have no `where`.
    """

    where: str
    files: Callable[[], Iterable[str]]
    read: Callable[[str], bytes]


def folder_at(path: str | os.PathLike[str]) -> Folder:
    def files() -> list[str]:
        try:
            return [entry.name for entry in os.scandir(path) if entry.name[0] != "."]
        except OSError as error:
            raise RuleError(f"The rule folder {path} cannot be read: {error.strerror}.") from None

    def read(name: str) -> bytes:
        file = Path(path, name)
        if not file.is_file():
            raise RuleError(f"{file} is a broken link or not an ordinary file.")
        try:
            with file.open("rb") as stream:
                return stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise RuleError(f"{file} cannot be read: {error.strerror}.") from None

    return Folder(f"in {Path(path).resolve()}", files, read)


def _read_ours(name: str) -> bytes:
    from pkgutil import get_data

    return get_data("tilelife.rules.tables", f"data/{name}") or b""


OURS = Folder("among tilelife's own", lambda: [f"{it.rule}.rule" for it in NAMED_RULES], _read_ours)


def files_of(
    name: str, suffixes: Iterable[str], folders: Sequence[Folder]
) -> Iterator[tuple[str, Folder]]:
    """In the order in which they count. Case matters only between two files of one folder."""
    for folder in folders:
        files = sorted(folder.files(), key=lambda file: (not file.startswith(name), file))
        for suffix in suffixes:
            yield from ((it, folder) for it in files if it.lower() == name.lower() + suffix)


def may_be_missing(name: str, folders: Sequence[Folder]) -> bool:
    """Whether it reads like a table's name, and no folder has it."""
    has_a_word = re.search("[A-Z][a-z]{2}|[a-z]{4}", name) and not name.startswith("MAP")
    return bool(NAME.fullmatch(name) and has_a_word and not any(files_of(name, SUFFIXES, folders)))


def whereabouts(name: str, folders: Sequence[Folder]) -> str:
    """Why a name means nothing, for a message."""
    if not NAME.fullmatch(name):
        return "no rule has this name, and a rule table's has only letters, digits and - _ + ."
    *others, last = dict.fromkeys(folder.where for folder in folders if folder.where)
    places = f"{', '.join(others)} and {last}" if others else last
    return Message(
        "no rule has this name, and the rule table {file!s} was looked for {places}",
        name + ".rule",
        places,
    )

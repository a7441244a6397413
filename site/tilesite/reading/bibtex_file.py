"""The entries of a .bib file. Each is parsed when it is asked for, so one cannot spoil another."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.scanner import Pattern, PybtexSyntaxError

from tilesite.mistakes import Place, SourceError

MAX_ENTRY = 1_000_000
MAX_STRING = 5_000
MAX_PREAMBLE = 50_000
START = re.compile(r"(?<!\\)@\s*(\w+)\s*(?:\{\s*([^\s,{}]*)|\(\s*([^\s,(]*))")
# Commands with no arguments, which is how a @preamble spells the names of journals and programs.
DEFINITION = re.compile(
    r"\\(?:def|(?:new|renew|provide)command\*?)\s*\{?\s*\\([A-Za-z]+)\s*\}?\s*"
    r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){0,200})\}"
)
# Publishers export a month unquoted, in full or cut short.
MONTHS: dict[str, str] = {
    m[:length].lower(): m for m in month_names.values() for length in range(3, 10)
}
# This encloses the name of a string that is not defined, which matters only if it is printed.
UNDEFINED = "\0"

# Each definition of each name: its place in the file, and its text.
Strings = dict[str, list[tuple[int, str]]]


@dataclass(frozen=True)
class BibtexEntry:
    key: str
    type: str
    place: Place
    # Each field's values, since a field may be repeated.
    fields: dict[str, list[str]]


class _Parser(LowLevelParser):  # type: ignore[misc]
    # Biber allows a comment after a field.
    WHITESPACE = Pattern(r"(?:\s+|%.*)+", "whitespace")

    def __init__(self, text: str, start: int, strings: Strings) -> None:
        """`text` begins with a command, which is at `start` in its file."""
        super().__init__(text, macros={})
        self.pos = 1
        self._start = start
        self._strings = strings

    def substitute_macro(self, name: str) -> str:
        if values := self._strings.get(name.lower()):
            return values[max(bisect_left(values, (self._start,)) - 1, 0)][1]
        return MONTHS.get(name.lower(), f"{UNDEFINED}{name}{UNDEFINED}")


class BibtexFile:
    def __init__(self, name: str, text: str, earlier: Iterable["BibtexFile"] = ()) -> None:
        """It may use the strings and commands of the `earlier` files."""
        self._name = name
        # BibTeX has no comments, but people write them, and one with an @ would start an entry.
        self._text = re.sub(r"(?m)^[ \t]*%.*", "", text)
        self._line_ends = [found.start() for found in re.finditer("\n", self._text)]
        self._strings: Strings = {}
        self.commands: dict[str, str] = {}
        for file in earlier:
            self._strings |= {key: [(-1, values[-1][1])] for key, values in file._strings.items()}
            self.commands |= file.commands
        # By key in lower case, since BibTeX ignores case: how doubtful each start is, and where.
        self.starts: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        comment_end = 0
        for found in START.finditer(self._text):
            command, start = found[1].lower(), found.start()
            if command == "comment":
                comment_end = comment_end if start < comment_end else self._group_end(start)
            elif command == "string":
                self._define(start)
            elif command == "preamble":
                with suppress(PybtexSyntaxError):
                    _, (parts,) = self._parser(start, MAX_PREAMBLE).parse_command()
                    self.commands |= DEFINITION.findall("".join(parts))
            elif key := found[2] or found[3]:
                # An entry within a comment, or within a line, yields to one that stands alone.
                before = self._text[max(start - 20, 0) : start].rpartition("\n")[2]
                doubt = 2 if start < comment_end else bool(before.strip())
                self.starts[key.lower()].append((doubt, start))

    def _parser(self, start: int, limit: int) -> _Parser:
        """pybtex looks as far as it can for a brace that is missing."""
        return _Parser(self._text[start : start + limit], start, self._strings)

    def _group_end(self, start: int) -> int:
        depth = 0
        for brace in re.compile("[{}]").finditer(self._text, start):
            depth += 1 if brace[0] == "{" else -1
            if depth <= 0:
                return brace.end()
        return len(self._text)

    def _define(self, start: int) -> None:
        with suppress(PybtexSyntaxError):
            _, (name, parts) = self._parser(start, 2 * MAX_STRING).parse_command()
            if sum(map(len, parts)) <= MAX_STRING:
                self._strings.setdefault(name.lower(), []).append((start, "".join(parts)))

    def entries(self, key: str) -> list[BibtexEntry]:
        """More than one, if the key is repeated."""
        starts = self.starts.get(key, [])
        least = min(starts, default=(0,))[0]
        return [self._entry(key, start) for doubt, start in starts if doubt == least]

    def _entry(self, key: str, start: int) -> BibtexEntry:
        place = Place(self._name, bisect_left(self._line_ends, start) + 1)
        parser = self._parser(start, MAX_ENTRY)
        try:
            command, (_, pairs) = parser.parse_command()
        except PybtexSyntaxError as error:
            last = parser.current_fields[-1][0] if parser.current_fields else None
            name = parser.current_field_name or last
            where = f"the field {name!r}" if name else "its key"
            message = f"The entry {key!r} cannot be read past {where}. Check its commas and braces."
            raise SourceError(place, message) from error
        fields: dict[str, list[str]] = {}
        for name, parts in pairs:
            if value := " ".join("".join(parts).split()):
                fields.setdefault(name.lower(), []).append(value)
        return BibtexEntry(key, command.lower(), place, fields)

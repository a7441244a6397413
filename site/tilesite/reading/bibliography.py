"""BibTeX and biblatex entries, as a reference list prints them."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup
from pybtex.exceptions import PybtexError

from tilelife.errors import LimitError, TileLifeError
from tilesite.mistakes import Mistakes, Place, SourceError, suggestion, warn
from tilesite.reading.bibtex_file import UNDEFINED, BibtexEntry, BibtexFile
from tilesite.reading.bibtex_links import SCHEME, Link, read_links
from tilesite.reading.bibtex_names import OTHERS, read_names
from tilesite.reading.bibtex_text import expanded, field_html
from tilesite.reading.options import Options
from tilesite.reading.source import Source

FILE = "references.bib"
MAX_BYTES = 30_000_000
MAX_FIELD = 5_000
MAX_ANCESTORS = 20
MAX_NAMES = 30
# Each looks through the whole library.
MAX_SUGGESTIONS = 10
VENUE_FIELDS = (
    *("journal", "booktitle", "maintitle", "eventtitle", "howpublished"),
    *("school", "institution", "organization", "publisher"),
)
# biblatex's and Mendeley's names for BibTeX's fields.
SYNONYMS = {
    "shortjournal": "journal",
    "journaltitle": "journal",
    "issue": "number",
    "eid": "pages",
    "eprinttype": "archiveprefix",
    "arxivid": "eprint",
}
# These belong to a book or journal itself, and do not pass to its parts.
NOT_INHERITED = ("title", "subtitle", "doi", "url", "eprint", "archiveprefix", "pages", "note")
ISO_DATE = re.compile(r"(-?\d{4})(?:-\d\d){0,2}(?:T[\d:+Z-]+)?[?~%]?")

Fields = dict[str, list[str]]


@dataclass(frozen=True)
class Reference:
    key: str
    authors: Markup
    year: Markup
    title: Markup
    venue: Markup
    links: tuple[Link, ...]
    # What a sentence calls its authors, and whether there are others beyond those.
    families: tuple[Markup, ...]
    has_others: bool


@dataclass
class Bibliography:
    """An entry is only looked into when it is cited, so a whole library may be brought along."""

    files: dict[str, BibtexFile]
    _references: dict[str, Reference | SourceError] = field(default_factory=dict)
    _advice: dict[str, str] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return any(key in file.starts for file in self.files.values())

    def absence(self, key: str) -> str:
        """What to say of a key that is not here."""
        if key not in self._advice and len(self._advice) < MAX_SUGGESTIONS:
            known = [other for file in self.files.values() for other in file.starts]
            advice = suggestion(key, known)
            self._advice[key] = advice if advice.endswith("?") else "Add it there."
        names = " or ".join(self.files) or FILE
        return f"{names} has no entry {key!r}. {self._advice.get(key, '')}".strip()

    def reference(self, key: str) -> Reference:
        if key not in self._references:
            try:
                self._references[key] = self._read(key)
            except SourceError as error:
                self._references[key] = error
        if isinstance(known := self._references[key], SourceError):
            raise known.with_traceback(None)
        return known

    def _entries(self, key: str) -> list[BibtexEntry]:
        return [entry for file in self.files.values() for entry in file.entries(key)]

    def _read(self, key: str) -> Reference:
        first, *repeats = self._entries(key)
        reference, problems = self._printed(first)
        for repeat in repeats:
            if repeat.fields != first.fields and self._printed(repeat)[0] != reference:
                where = f"{first.place.file}:{first.place.line}"
                raise _mistake(repeat, f"is repeated, and differs from {where}. Rename one")
        for problem in dict.fromkeys(problems):
            warn(first.place, f"The entry {key!r} {problem}.")
        return reference

    def _printed(self, entry: BibtexEntry) -> tuple[Reference, list[str]]:
        ancestors, missing = self._ancestors(entry)
        fields = _own_fields(entry)
        for ancestor in ancestors:
            fields = _inherited_fields(ancestor, entry) | fields
        # Databases export a crossref beside everything that it would bring.
        if missing and not ({"year", "date"} & fields.keys() and fields.keys() & VENUE_FIELDS):
            raise _mistake(entry, f"takes fields from {missing[0]!r}. Add that entry")
        printer = _Printer(fields, self.files[entry.place.file].commands)
        try:
            return printer.reference(entry.key), printer.problems
        except (
            *(ValueError, LookupError, AttributeError, TypeError, RecursionError),
            *(PybtexError, LimitError),
        ) as error:
            # pylatexenc fails in all these ways on a command that lacks its arguments.
            cause = error if isinstance(error, LimitError) else "a command may lack its arguments"
            raise _mistake(entry, f"has a field that cannot be read: {cause}") from error

    def _ancestors(self, entry: BibtexEntry) -> tuple[list[BibtexEntry], list[str]]:
        """Those that an entry takes fields from, nearest first, and the keys of any absent."""
        lineage, keys = [entry], [entry.key]
        for child in lineage:  # It grows as it is read.
            named = ",".join([*child.fields.get("xdata", ()), *child.fields.get("crossref", ())])
            for key in map(str.strip, named.replace(UNDEFINED, "").lower().split(",")):
                if key and key not in keys:
                    keys.append(key)
                    lineage += self._entries(key)[:1]
                if len(keys) > MAX_ANCESTORS + 1:
                    raise _mistake(entry, f"takes fields from over {MAX_ANCESTORS} others")
        return lineage[1:], [key for key in keys if key not in self]


class Bibliographies:
    """Each page's: references.bib, and any files that its front matter names."""

    def __init__(self, source: Source, mistakes: Mistakes) -> None:
        self._source = source
        self._mistakes = mistakes
        self._made: dict[tuple[str, ...], Bibliography] = {}

    def of(self, front_matter: Options) -> Bibliography:
        names = [FILE] * (FILE in self._source)
        place = front_matter.error("bibliography", "").place
        for typed in front_matter.lines("bibliography", ""):
            with self._mistakes.caught(place):
                if not typed.lower().endswith((".bib", ".bibtex", ".biblatex")):
                    raise TileLifeError(f"{typed!r} is not a .bib file. Export it as BibLaTeX.")
                names.append(self._source.locate(typed, beside=place.file))
        chosen = tuple(dict.fromkeys(names))
        if chosen not in self._made:
            files: dict[str, BibtexFile] = {}
            for name in chosen:
                with self._mistakes.caught(Place(name) if name in self._source else place):
                    text = self._source.text(name, MAX_BYTES)
                    files[name] = BibtexFile(name, text, files.values())
            self._made[chosen] = Bibliography(files)
        return self._made[chosen]


def _mistake(entry: BibtexEntry, problem: str) -> SourceError:
    return SourceError(entry.place, f"The entry {entry.key!r} {problem}.")


def _own_fields(entry: BibtexEntry) -> Fields:
    fields = entry.fields
    return {ours: fields[name] for name, ours in SYNONYMS.items() if name in fields} | fields


def _inherited_fields(parent: BibtexEntry, child: BibtexEntry) -> Fields:
    fields = _own_fields(parent)
    if parent.type == "xdata":
        return fields
    inherited = {name: value for name, value in fields.items() if name not in NOT_INHERITED}
    if "title" in fields:
        inherited.setdefault("journal" if child.type == "article" else "booktitle", fields["title"])
    if "date" in child.fields:
        inherited.pop("year", None)
    return inherited


class _Printer:
    """Only a field that is printed can have a problem."""

    def __init__(self, fields: Fields, commands: dict[str, str]) -> None:
        self._fields = fields
        self._commands = commands
        self.problems: list[str] = []

    def _typed(self, name: str) -> str:
        first, *others = self._fields.get(name, [""])
        if set(others) - {first}:
            self.problems.append(f"has more than one {name}, and the first is printed. Keep one")
        for string in first.split(UNDEFINED)[1::2]:
            self.problems.append(f"uses {string}, which no @string defines. Put text in {{braces}}")
        return first.replace(UNDEFINED, "")

    def _html(self, latex: str) -> Markup:
        latex = expanded(latex, self._commands, MAX_FIELD)
        if len(latex) > MAX_FIELD:
            raise LimitError(f"it is over the limit of {MAX_FIELD:,} characters")
        return field_html(latex, self.problems) if latex else Markup()

    def _field(self, name: str) -> Markup:
        return self._html(self._typed(name))

    def _year(self) -> Markup:
        typed = self._typed("year") or self._typed("date")
        dates = [ISO_DATE.fullmatch(end) for end in typed.split("/")]
        if not dates[0] or re.fullmatch(r"\d{4}-\d\d", self._typed("year")):
            return self._html(typed)
        years = dict.fromkeys(str(int(date[1])).replace("-", "−") if date else "" for date in dates)
        return Markup("–").join(years)

    def _pages(self) -> Markup:
        typed = self._typed("pages")
        # Where a range has a long dash, a hyphen is part of a page's number.
        return self._html(re.sub(r"\s*--+\s*" if "--" in typed else r"\s*-\s*", "–", typed))

    def reference(self, key: str) -> Reference:
        how = self._typed("howpublished")
        if (
            "url" not in self._fields
            and SCHEME.match(how.removeprefix("\\url{"))
            and " " not in how
        ):
            self._fields = self._fields | {"url": [how], "howpublished": [""]}
        people = read_names(self._typed("author") or self._typed("editor"), self.problems)
        if len(people) > MAX_NAMES:
            people = [*people[:MAX_NAMES], OTHERS]
        named = [person for person in people if person != OTHERS]
        number = self._field("number")
        issue = self._field("volume") + (number and Markup("({})").format(number))
        links, unlinked = read_links(self._typed, self.problems)
        title = self._field("title")
        places = dict.fromkeys(map(self._field, VENUE_FIELDS))
        venue = [*places, issue, self._pages(), self._field("note"), *unlinked]
        return Reference(
            key=key,
            authors=Markup(", ").join(self._html(person.full) for person in people),
            year=self._year(),
            title=Markup(": ").join(filter(None, [title, self._field("subtitle")])),
            venue=Markup(", ").join(filter(None, venue)),
            links=tuple(links),
            families=tuple(self._html(person.family) for person in named[:2]),
            has_others=len(named) > 2 or len(named) < len(people),
        )

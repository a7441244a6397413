"""The site's language: the words that we ship for it, and over them the author's words.toml."""

from tilelife.errors import TileLifeError
from tilesite.mistakes import Mistakes, Place, suggestion, warn
from tilesite.reading.settings import FILE as SETTINGS
from tilesite.reading.settings import place_of, read_toml
from tilesite.reading.source import Source
from tilesite.toolchain.language import (
    ENGLISH,
    HOLE,
    Language,
    Translation,
    sections,
    shipped,
    shipped_languages,
)

FILE = "words.toml"
FORMAT = 1
PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
# What an earlier release wrote, so that an author's file may have it.
RETIRED = {
    "On {tiles}: {values}.",
    "It was still loading after {count} seconds.",
    "{rule} has no part for tiles with {sides} or {more} sides: add one, such as {example}.",
}


def read_language(tag: str, source: Source, mistakes: Mistakes) -> Language:
    locale = locale_of(tag)
    words = words_of(locale or ENGLISH)
    if FILE in source:
        words |= _own_words(source, mistakes)
    elif not (words or (locale or "").split("_")[0] == ENGLISH):
        warn(
            place_of("language", source.text(SETTINGS)),
            f"There are no words for the language {tag!r}, only for en, "
            f"{', '.join(shipped_languages())}. `tilelife words > {FILE}` starts a translation.",
        )
    return Language(locale or ENGLISH, words)


def page_language(tag: str, place: Place, site: Language) -> Language:
    """words.toml is in the site's language, so a page in another has only the shipped words."""
    locale = locale_of(tag)
    if locale and locale.split("_")[0] == site.locale.split("_")[0]:
        return Language(locale, site.words)
    words = words_of(locale or ENGLISH)
    if not (words or (locale or "").split("_")[0] == ENGLISH):
        shipped = ", ".join(shipped_languages())
        warn(place, f"There are no words for {tag!r}, only for en, {shipped}. Ours stay English.")
    return Language(locale or ENGLISH, words)


def locale_of(tag: str) -> str | None:
    """The nearest that Babel knows: de for de-XY."""
    if tag == ENGLISH:
        return tag
    from babel import Locale, UnknownLocaleError

    parts = tag.strip().replace("_", "-").split("-")[:4]
    for length in range(len(parts), 0, -1):
        try:
            return str(Locale.parse("_".join(parts[:length])))
        except (ValueError, UnknownLocaleError):
            continue
    return None


def words_of(locale: str) -> dict[str, Translation]:
    code = locale.split("_")[0]
    parts = shipped(code).values() if code in shipped_languages() else ()
    return {english: text for part in parts for english, text in part.items()}


def _own_words(source: Source, mistakes: Mistakes) -> dict[str, Translation]:
    table = read_toml(FILE, FORMAT, source, mistakes)
    table.pop("format", None)
    known = {english for part in sections().values() for english in part}
    words: dict[str, Translation] = {}
    for name, value in table.items():
        # The sections are only for finding one's way.
        section = value if isinstance(value, dict) and "other" not in value else {name: value}
        for english, text in section.items():
            if english not in RETIRED:
                with mistakes.caught(_place_of(english, source.text(FILE))):
                    words[english] = _checked(english, text, known)
    return words


def _checked(english: str, given: object, known: set[str]) -> Translation:
    if english not in known:
        advice = suggestion(english, known).partition("Choose from")[0]
        advice = advice or "`tilelife words` lists what we do write."
        raise TileLifeError(f"We write no {english!r}. {advice}")
    if not isinstance(given, dict):
        # What the simulator puts in a hole may be more English, and better left out.
        return _text(english, given, needs_all=english not in sections()["simulator"])
    if "other" not in given or given.keys() - PLURAL_FORMS:
        raise TileLifeError(f"The plural forms are {', '.join(PLURAL_FORMS)}. The last is needed.")
    # The form for one thing may spell its number out.
    return {form: _text(english, text, needs_all=False) for form, text in given.items()}


def _text(english: str, text: object, needs_all: bool) -> str:
    if not isinstance(text, str) or not text.strip():
        raise TileLifeError(f'Write it as "{english}" = "your words".')
    holes, used = set(HOLE.findall(english)), set(HOLE.findall(text))
    if used - holes or (holes - used and needs_all):
        wanted = ", ".join(f"{{{hole}}}" for hole in sorted(holes)) or "nothing"
        raise TileLifeError(
            f"The words for {english!r} must have {wanted} in braces, as the English has."
        )
    return text


def _place_of(english: str, text: str) -> Place:
    lines = (line.partition("=")[0].strip(" \t\"'") for line in text.split("\n"))
    return Place(FILE, next((n for n, key in enumerate(lines, 1) if key == english), 1))

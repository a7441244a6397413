"""The words that we add to a page, and its numbers and lists, in the site's language.

A phrase is known by its English. web/words/translation.ts does the same in the browser.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from functools import cache
from pathlib import Path

from markupsafe import Markup

from tilelife.messages import Wording, wording_of

FOLDER = Path(__file__).parent.parent / "words"
ENGLISH = "en"
HOLE = re.compile(r"\{(\w+)\}")
NUMBER = re.compile(r"(\d+(?:,\d{3})*)(?:\.(\d+))?(%?)")
LETTER = re.compile("[A-Za-z]")

# One text, or a text for each plural form: one, few, other and so on.
Translation = str | dict[str, str]


@dataclass(frozen=True)
class Language:
    # As Babel spells it, and always one that it knows.
    locale: str = ENGLISH
    words: Mapping[str, Translation] = field(default_factory=dict)


_current: ContextVar[Language] = ContextVar("language", default=Language())  # noqa: B039


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def shipped(code: str) -> dict[str, dict[str, Translation]]:
    """A language's phrases, in the sections of its file."""
    return tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))


def sections() -> dict[str, list[str]]:
    """Every phrase that can be translated. Each shipped language has them all."""
    return {name: list(words) for name, words in shipped(shipped_languages()[0]).items()}


class _Bold(Markup):
    value: object


def bold(value: str | int) -> Markup:
    shown = _Bold(Markup("<b>{}</b>").format(value if isinstance(value, str) else grouped(value)))
    shown.value = value
    return shown


def phrase(english: str, /, **values: object) -> str:
    """Each `{hole}` is filled from `values`. If one of them is HTML, so is the result."""
    bare = {hole: it.value if isinstance(it, _Bold) else it for hole, it in values.items()}
    numbers = {hole: str(it) for hole, it in bare.items() if isinstance(it, int | float)}
    pieces = HOLE.split(_word(english, numbers) or english)
    filled = [values[piece] if place % 2 else piece for place, piece in enumerate(pieces)]
    glue = Markup() if any(isinstance(piece, Markup) for piece in filled) else ""
    return glue.join(
        piece if isinstance(piece, str) else renumbered(f"{piece:,}") for piece in filled
    )


def _word(english: str, values: Mapping[str, object]) -> str | None:
    """Of plural forms, the one for `{count}`, or else for the first number in the English."""
    forms = current().words.get(english)
    if not isinstance(forms, dict):
        return forms
    from babel import Locale

    for hole in "count", *HOLE.findall(english):
        if found := NUMBER.fullmatch(str(values.get(hole))):
            number = Decimal(f"{found[1].replace(',', '')}.{found[2] or ''}")
            with localcontext(prec=len(found[0]) + 3):
                return forms.get(Locale.parse(current().locale).plural_form(number), forms["other"])
    return forms["other"]


class _Untranslated(Exception):
    pass


def translated(said: Wording) -> str:
    """What the simulator said, wholly in the site's language or else wholly in English."""
    said = wording_of(said) if isinstance(said, str) else said
    try:
        return _filled(said, _needed)
    except _Untranslated:
        return english(said)


def english(said: Wording) -> str:
    return _filled(said, lambda text, _: text)


def _filled(said: Wording, word: Callable[[str, Mapping[str, object]], str]) -> str:
    if isinstance(said, str):
        return word(said, {})
    values, words = said["values"], said["words"]
    return HOLE.sub(
        lambda hole: values[hole[1]] if hole[1] in values else _filled(words[hole[1]], word),
        word(said["text"], words),
    )


def _needed(text: str, values: Mapping[str, object]) -> str:
    if known := _word(text, values):
        return known
    if known := _word(text[:1].lower() + text[1:], values):
        return capitalised(known)
    if NUMBER.fullmatch(text):
        return renumbered(text)
    if current().locale.split("_")[0] == ENGLISH or not LETTER.search(HOLE.sub("", text)):
        return text
    raise _Untranslated


def renumbered(english: str) -> str:
    """Text whose numbers are written as in Python: 1,234.50 or 38%."""
    if current().locale == ENGLISH:
        return english
    from babel import Locale
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = Locale.parse(current().locale)
    # Babel would take two Swiss separators for quotation marks, and drop them.
    symbols = str.maketrans({",": get_group_symbol(locale), ".": get_decimal_symbol(locale)})

    def local(found: re.Match[str]) -> str:
        whole, fraction, percent = found.groups("")
        pattern = copy((locale.percent_formats if percent else locale.decimal_formats)[None])
        pattern.frac_prec = len(fraction), len(fraction)
        with localcontext(prec=len(found[0]) + 3):
            value = Decimal(f"{whole.replace(',', '')}.{fraction}") / (100 if percent else 1)
            return str(pattern.apply(value, ENGLISH)).translate(symbols)

    return NUMBER.sub(local, english)


def grouped(number: int) -> str:
    return renumbered(f"{number:,}")


def listed(items: Iterable[object], english_end: str = " and ") -> str:
    *others, last = [str(item) for item in items] or [""]
    if current().locale.split("_")[0] == ENGLISH:
        return f"{', '.join(others)}{english_end}{last}" if others else last
    from babel.lists import format_list

    return format_list([*others, last], locale=current().locale)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

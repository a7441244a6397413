"""site.toml: what holds for the whole site."""

import re
import tomllib
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, convert, field

from tilesite.mistakes import BuildError, Mistakes, Place, suggestion
from tilesite.reading.comments import uncommented
from tilesite.reading.source import Source

FILE = "site.toml"
FORMAT = 1
Theme = Literal["auto", "light", "dark"]
# What each setting takes, where that is not any text.
EXAMPLES = {
    "format": "1",
    "url": '"https://example.org/life/", a full address',
    "catalogue": '"all" or "uniform"',
    "macros": r"'\newcommand{\R}{\mathbb{R}}', or a list of such definitions",
    "theme": '"auto", "light" or "dark"',
} | dict.fromkeys(("authors", "nav", "css"), '["a list", "of texts"]')


class Settings(Struct):
    format: int = FORMAT
    title: str = ""
    description: str = ""
    authors: list[str] = field(default_factory=list)
    language: str = "en"
    url: Annotated[str, Meta(pattern=r"^(https?://[^/\s]\S*)?$")] = ""
    catalogue: Literal["all", "uniform"] = "all"
    nav: list[str] = field(default_factory=list)
    css: list[str] = field(default_factory=list)
    logo: str = ""
    macros: str | list[str] = ""
    # If the author gives none, `read_styling` chooses.
    theme: Theme | None = None


def read_settings(source: Source, mistakes: Mistakes, url: str | None = None) -> Settings:
    settings = Settings()
    table = read_toml(FILE, FORMAT, source, mistakes) if FILE in source else {}
    for name, value in table.items():
        if problem := _problem(name, value):
            mistakes.add(place_of(name, source.text(FILE)), problem)
        else:
            setattr(settings, name, value)
    settings.title, settings.description = map(uncommented, (settings.title, settings.description))
    settings.authors = list(filter(None, map(uncommented, settings.authors)))
    if url and _problem("url", url):
        raise BuildError('--url must be a full address, such as "https://example.org/life/".')
    if address := url or settings.url:
        settings.url = address.rstrip("/") + "/"
    return settings


def read_toml(file: str, newest: int, source: Source, mistakes: Mistakes) -> dict[str, object]:
    """Empty if it cannot be read. `newest` is the last `format` of this file that we know."""
    table: dict[str, object] = {}
    with mistakes.caught(Place(file)):
        text = source.text(file)
        try:
            table = tomllib.loads(text)
        except RecursionError:
            lines = text.split("\n")
            deepest = max(lines, key=lambda line: line.count("[") + line.count("{"))
            place = Place(file, lines.index(deepest) + 1)
            mistakes.add(place, "Its brackets nest too deeply. A list needs only one pair.")
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
            place = Place(file, int(line[1]) if line else 1)
            advice = 'Write each setting as name = "value", straight quotes.'
            if "\\" in text.split("\n")[place.line - 1]:
                advice += " Text with a backslash goes in 'single quotes'."
            if unseen := re.search(
                "[\xa0\u2000-\u200f\u202f\u3000]", text.split("\n")[place.line - 1]
            ):
                advice += f" This line has an invisible {unicodedata.name(unseen[0]).lower()}."
            mistakes.add(place, f"{error}. {advice}")
        except ValueError:  # Python reads no whole number of over 4,300 digits.
            mistakes.add(Place(file), "A number in this file is too long.")
    if isinstance(version := table.get("format"), int) and version > newest:
        raise BuildError(
            f"{file} says format = {version}, but this tilelife reads source folders up to "
            f"format {newest}. Upgrade tilelife."
        )
    return table


def place_of(name: str, text: str) -> Place:
    found = re.search(rf"^[ \t\[]*{re.escape(name)}\b", text, re.MULTILINE)
    return Place(FILE, text.count("\n", 0, found.start() if found else 0) + 1)


def _problem(name: str, value: object) -> str | None:
    """One setting at a time, since msgspec stops at the first mistake."""
    if name not in Settings.__struct_fields__:
        return f"There is no setting {name!r}. {suggestion(name, Settings.__struct_fields__)}"
    try:
        convert({name: value}, Settings)
    except ValidationError:
        example = EXAMPLES.get(name, '"text in quotes"')
        return f"Write it as {name} = {example}."
    return None

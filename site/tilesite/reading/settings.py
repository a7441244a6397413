"""site.toml: what holds for the whole site."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field, fields

from tilelife.drawing.palette import THEMES
from tilesite.mistakes import BuildError, Mistakes, Place, suggestion
from tilesite.reading.source import Source

FILE = "site.toml"
FORMAT = 1


@dataclass
class Settings:
    format: int = FORMAT
    title: str = ""
    description: str = ""
    authors: list[str] = field(default_factory=list)
    language: str = "en"
    url: str = ""
    catalogue: str = "all"
    nav: list[str] = field(default_factory=list)
    css: list[str] = field(default_factory=list)
    logo: str = ""
    # If the author gives none, `read_styling` chooses.
    theme: str = ""


def read_settings(source: Source, mistakes: Mistakes, url: str | None = None) -> Settings:
    settings = _read_file(source, mistakes)
    if url and (problem := _problem("url", url)):
        raise BuildError(f"--{problem}")
    if address := url or settings.url:
        settings.url = address.rstrip("/") + "/"
    return settings


def _read_file(source: Source, mistakes: Mistakes) -> Settings:
    settings = Settings()
    table = read_toml(FILE, FORMAT, source, mistakes) if FILE in source else {}
    for name, value in table.items():
        if problem := _problem(name, value):
            mistakes.add(place_of(name, source.text(FILE)), problem)
        else:
            setattr(settings, name, value)
    return settings


def read_toml(file: str, newest: int, source: Source, mistakes: Mistakes) -> dict[str, object]:
    """Empty if it cannot be read. `newest` is the last `format` of this file that we know."""
    table: dict[str, object] = {}
    with mistakes.caught(Place(file)):
        text = source.text(file)
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
            place = Place(file, int(line[1]) if line else 1)
            advice = 'Write each setting as name = "value", straight quotes.'
            if unseen := re.search(
                "[\xa0\u2000-\u200f\u202f\u3000]", text.split("\n")[place.line - 1]
            ):
                advice += f" This line has an invisible {unicodedata.name(unseen[0]).lower()}."
            mistakes.add(place, f"{error}. {advice}")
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
    known = [setting.name for setting in fields(Settings)]
    if name not in known:
        return f"There is no setting {name!r}. {suggestion(name, known)}"
    kind = type(getattr(Settings(), name))
    if type(value) is not kind or (
        isinstance(value, list) and not all(isinstance(v, str) for v in value)
    ):
        example = {int: "1", str: '"text in quotes"', list: '["a list", "of texts"]'}[kind]
        return f"Write it as {name} = {example}."
    if name == "url" and value and not re.match(r"https?://[^/\s]+\S*$", str(value)):
        return f'{name} must be a full address, such as "https://example.org/life/".'
    if name == "catalogue" and value not in ("all", "uniform"):
        return 'Write it as catalogue = "all" or catalogue = "uniform".'
    if name == "theme" and value not in THEMES:
        return 'Write it as theme = "auto", "light" or "dark".'
    return None

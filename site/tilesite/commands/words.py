import json
import sys
from typing import Annotated

import typer

from tilelife.errors import TileLifeError


def command(
    language: Annotated[str, typer.Argument(help="The language to start from.")] = "en",
) -> None:
    """Print every word that is added to a page, as a words.toml to edit."""
    from tilesite.reading.words import FORMAT, words_of
    from tilesite.toolchain.language import ENGLISH, sections, shipped_languages

    if language not in (known := [ENGLISH, *shipped_languages()]):
        raise TileLifeError(f"There are no words for {language!r}. Choose from {', '.join(known)}.")
    words = words_of(language)
    lines = [f"format = {FORMAT}"]
    for name, phrases in sections().items():
        lines.append(f"\n[{name}]")
        for english in phrases:
            lines.append(f"{_toml(english)} = {_toml(words.get(english, english))}")
    # It goes to a file, which must be UTF-8 whatever the terminal is.
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())


def _toml(words: str | dict[str, str]) -> str:
    if isinstance(words, str):
        return json.dumps(words, ensure_ascii=False)
    return f"{{ {', '.join(f'{form} = {_toml(text)}' for form, text in words.items())} }}"

"""What `![words](file){width=50%}` shows: a picture, a video or a sound."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from markdown_it.token import Token

from tilelife.errors import TileLifeError
from tilesite.markdown.labelling import STRAY
from tilesite.markdown.prose import Prose, place_of
from tilesite.mistakes import warn

PLAYERS = dict.fromkeys((".mp4", ".m4v", ".webm", ".ogv", ".mov"), "video")
PLAYERS |= dict.fromkeys((".mp3", ".m4a", ".ogg", ".oga", ".opus", ".wav", ".flac"), "audio")
LENGTH = re.compile(r"(\d*\.?\d+)(%|px|cm|mm|in|pt|r?em|\\(?:text|line)width|)")


def prepare_image(token: Token, prose: Prose) -> None:
    """Once its address is final. The tag of a video or a sound tells `render_image` to play it."""
    attributes: dict[str, str] = token.meta.get("attributes", {})
    if "id" in attributes:
        raise TileLifeError(f"{{#{attributes['id']}}} {STRAY}")
    sizes = [_size(side, attributes[side]) for side in ("width", "height") if side in attributes]
    if sizes:
        token.attrs["style"] = ";".join([*sizes, "object-fit:contain"])
    if alt := attributes.get("fig-alt") or attributes.get("alt"):
        token.children = [Token("text", "", 0, content=alt)]
    suffix = PurePosixPath(urlsplit(str(token.attrs["src"])).path).suffix.lower()
    if suffix in PLAYERS:
        token.tag = PLAYERS[suffix]
        prose.needs.entries.add("styles/blocks")
    elif suffix in (".pdf", ".eps"):
        warn(place_of(token), f"Few browsers show {suffix} as a picture. Save it as SVG or PNG.")


def _size(side: str, typed: str) -> str:
    if typed == "auto":
        return f"{side}:auto"
    if not (found := LENGTH.fullmatch(typed)):
        raise TileLifeError(f"{typed!r} is not a {side}. Write it as {side}=50% or {side}=300px.")
    if found[2].startswith("\\"):
        return f"{side}:{float(found[1]) * 100:g}%"
    return f"{side}:{found[1]}{found[2] or 'px'}"

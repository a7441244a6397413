"""The names and sizes of surfaces, as people type them."""

import re
from collections.abc import Sequence

from tilelife.errors import LimitError, SurfaceError
from tilelife.user_input import plain

TITLES = {
    "plane": "plane",
    "cylinder": "cylinder",
    "mobius": "Möbius band",
    "torus": "torus",
    "klein": "Klein bottle",
}
NAMES = tuple(TITLES)
FLIPPED = ("mobius", "klein")
CLOSED = ("torus", "klein")

MAX_SIDE = 16_384

SizeLike = str | float | Sequence[float | None] | None
Size = tuple[float, int | None]

_SPELLINGS = {
    "möbius": "mobius",
    "mo\N{COMBINING DIAERESIS}bius": "mobius",
    "moebius": "mobius",
}
_NUMBER = r"(-?\d{1,12}(?:\.\d{1,12})?)"
_SIZE = re.compile(rf"\(?\s*{_NUMBER}\s*(?:(?:x|×|\*|,|by)\s*{_NUMBER})?\s*\)?", re.IGNORECASE)


def surface_name(text: str) -> str:
    """The canonical name for "klein", "Klein bottle", "Möbius strip" and the like."""
    words = re.split(r"[\s_-]+", str(text).strip().lower())
    name = _SPELLINGS.get(words[0], words[0])
    nouns = {"mobius": (["band"], ["strip"]), "klein": (["bottle"],)}.get(name, ())
    if name in NAMES and (len(words) == 1 or words[1:] in nouns):
        return name
    if name == "projective" or name == "sphere":
        raise SurfaceError(
            f"{text!r} cannot be flat, so no periodic tiling covers it (its Euler "
            f"characteristic is not 0); choose one of {', '.join(NAMES)}"
        )
    raise SurfaceError(f"unknown surface {text!r}; choose one of {', '.join(NAMES)}")


def parse_size(text: str) -> tuple[float, float]:
    """Read "64x48", "6.5 × 4" or "64,48". One number is both the width and the height."""
    match = _SIZE.fullmatch(text.strip())
    if not match:
        raise SurfaceError("cannot read the size {text!r}; write width x height, as in 64x48", text)
    return _tidy(float(match[1])), _tidy(float(match[2] or match[1]))


def format_size(size: Size) -> str:
    """The text that `parse_size` reads back: "6.5x4", or "12" where the height is open."""
    width, height = size
    return f"{width:g}" if height is None else f"{width:g}x{height}"


def checked_size(name: str, size: SizeLike) -> Size:
    """The width and height of a surface other than the plane; the height is None if open."""
    title = TITLES[name]
    if size is None:
        raise SurfaceError(f"a {title} needs a size: (width, height) in lattice cells")
    if isinstance(size := plain(size), str):
        size = parse_size(size)
    elif isinstance(size, int | float):
        size = (size, size)
    if not isinstance(size, Sequence) or len(size) != 2:
        raise SurfaceError(f"a size is (width, height) in lattice cells, not {size!r}")
    width = _side(plain(size[0]), f"width of a {title}", halves=name in FLIPPED)
    if name not in CLOSED:
        return width, None
    return width, int(_side(plain(size[1]), f"height of a {title}", halves=False))


def _side(length: object, what: str, *, halves: bool) -> float:
    if isinstance(length, bool) or not isinstance(length, int | float):
        raise SurfaceError(f"the {what} must be a number of lattice cells, not {length!r}")
    if length > MAX_SIDE:
        raise LimitError(f"the {what} can be at most {MAX_SIDE:,} cells")
    if not length > 0:
        why = ": a glide that goes nowhere would send a tile to itself" if halves else ""
        raise SurfaceError(f"the {what} must be more than 0, not {length}{why}")
    if length % (0.5 if halves else 1):
        kind = "a whole or half number" if halves else "a whole number"
        raise SurfaceError(f"the {what} must be {kind} of cells, not {length}")
    return _tidy(length)


def _tidy(length: float) -> float:
    return int(length) if length == int(length) else length

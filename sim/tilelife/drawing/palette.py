"""The one palette, for CSS, canvases, posters and exported pictures.

Colours that must be told apart lie along blue against orange, or differ in lightness,
so that they survive the common kinds of colour blindness.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

Colours = Mapping[str, tuple[str, str]]

# Each name has its colour on a light page, then on a dark one.
COLOURS: dict[str, tuple[str, str]] = {
    "paper": ("#fdfcf9", "#14171d"),
    "panel": ("#f4f2ec", "#1e232b"),
    "line": ("#e2dfd5", "#303743"),
    "ink": ("#1e242e", "#e5e7eb"),
    "muted": ("#5c6470", "#a0a8b5"),
    "accent": ("#1b5ba8", "#8dbdf7"),
    "error": ("#b3261e", "#ff9d92"),
    "dead": ("#f4f2ec", "#1b2028"),
    "grid": ("#cfcbbf", "#39414f"),
    "live": ("#1f4f8f", "#8dbdf7"),
    "focus": ("#b83c16", "#ff8f66"),
    "neighbour": ("#e9a820", "#d9a02b"),
    "birth": ("#0a7561", "#4ecbab"),
    "death": ("#b83c16", "#ff8f66"),
    "state-2": ("#d9730d", "#f2a541"),
    "state-3": ("#7cc0b0", "#2f8f7d"),
    "state-4": ("#b7c9de", "#45608a"),
    "state-last": ("#d8d8de", "#363f52"),
    "shape-3": ("#d9730d", "#f2a541"),
    "shape-4": ("#1f5fa8", "#79b0f2"),
    "shape-5": ("#6a4aa8", "#b9a2f2"),
    "shape-6": ("#128a72", "#4ecbab"),
    "shape-8": ("#c2588f", "#ee92bf"),
    "shape-12": ("#3b3470", "#d8d2fa"),
}

# How much of the page's colour lies over the repeats of a board beyond its seams.
VEIL = 0.72


# For each theme, the media query under which the dark colours are shown. Paper is always light.
THEMES = {"auto": "screen and (prefers-color-scheme:dark)", "light": "not all", "dark": "screen"}


class Palette(NamedTuple):
    colours: dict[str, tuple[str, str]]
    theme: str


_in_use = [Palette(COLOURS, "auto")]


def in_use() -> Palette:
    return _in_use[-1]


@contextmanager
def using(palette: Palette) -> Iterator[None]:
    """Draw in an author's colours."""
    _in_use.append(palette)
    try:
        yield
    finally:
        _in_use.pop()


def colour(name: str, dark: bool = False, own: Colours | None = None) -> str:
    """`own` are a rule table's."""
    return (own if own and name in own else in_use().colours)[name][dark]


def when_dark(rules: str) -> str:
    """For a picture. It takes its scheme from the page that shows it, and so prints light."""
    theme = in_use().theme
    if theme != "dark":
        return f"@media {THEMES[theme]}{{{rules}}}"
    # Safari may ask the system instead of the page. Only it knows this font.
    return f"@media {THEMES['auto']}{{{rules}}}@supports (font:-apple-system-body){{{rules}}}"


def tile_colour_name(state: int, sides: int | None = None, own: Colours | None = None) -> str:
    """The palette's name for a tile in `state`; with `sides`, a live one takes its shape's."""
    if state == 0:
        return "dead"
    if state > 1:
        name = f"state-{state}"
        return name if name in COLOURS or name in (own or ()) else "state-last"
    name, own = f"shape-{sides}", own or {}
    return name if (name in COLOURS or name in own) and "live" not in own else "live"


def css_variables(names: list[str] | None = None) -> str:
    """A style sheet that defines `--name` for these colours, or all, in light and dark."""

    def scheme(dark: bool) -> str:
        return "".join(f"--{name}:{colour(name, dark)};" for name in names or COLOURS)

    light = f":root{{color-scheme:light;--veil:{VEIL};{scheme(False)}}}"
    return f"{light}@media {THEMES[in_use().theme]}{{:root{{color-scheme:dark;{scheme(True)}}}}}"

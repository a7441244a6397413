"""The author's own look: style sheets, the palette that they set, and a logo.

A poster is an image, which a page's styles cannot reach. So the build reads the palette's variables
from the sheets, and the page, the canvases and the posters all get the same values.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

import tinycss2
from tinycss2.ast import Node

from tilelife.drawing.palette import COLOURS, THEMES, Palette
from tilelife.errors import TileLifeError
from tilesite.mistakes import Mistakes, Place, SourceError, warn
from tilesite.reading.cascade import DARK, LIGHT, SELECTORS, Cascade, Scope
from tilesite.reading.settings import FILE, Settings, Theme, place_of
from tilesite.reading.source import Source, hashed_path

PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
SCHEMES: tuple[Theme, ...] = "light", "dark"
SCHEME = re.compile(r"(?:(?:only)?screen(?:and)?)?(?:\(prefers-color-scheme:(light|dark)\))?")
# WCAG's least for large text. Below it, a scheme has most likely been forgotten.
LEAST_CONTRAST = 3


@dataclass
class Styling:
    palette: Palette
    css: str = ""
    # The logo's path in the site.
    logo: str = ""
    files: dict[str, bytes] = field(default_factory=dict)


def read_styling(settings: Settings, source: Source, mistakes: Mistakes) -> Styling:
    sheets = _Sheets(source, mistakes)
    css = logo = ""
    for name in settings.css:
        with mistakes.caught(place_of("css", source.text(FILE))):
            css += sheets.read(source.locate(name, beside=FILE))
    if settings.logo:
        with mistakes.caught(place_of("logo", source.text(FILE))):
            if PurePosixPath(settings.logo).suffix.lower() not in PICTURES:
                raise TileLifeError(f"A logo is a picture: one of {', '.join(PICTURES)}.")
            logo = sheets.carry(settings.logo, beside=FILE)
    colours = COLOURS | sheets.colours()
    faint = _hard_to_see(colours) if css else {}
    legible = [scheme for scheme in SCHEMES if scheme not in faint]
    settings.theme = settings.theme or (legible[0] if len(legible) == 1 else "auto")
    for scheme, (front, back) in faint.items():
        if settings.theme in ("auto", scheme):
            warn(
                Place(settings.css[-1]),
                f"On a {scheme} page, --{front} is hard to see on --{back}. Give both schemes "
                "a colour with light-dark(), or choose another theme.",
            )
    css = css and _pinned(colours, settings.theme) + css
    return Styling(Palette(colours, settings.theme), css, logo, sheets.files)


class _Sheets:
    def __init__(self, source: Source, mistakes: Mistakes) -> None:
        self.files: dict[str, bytes] = {}
        self._source = source
        self._mistakes = mistakes
        self._name = ""
        self._cascade = Cascade()

    def read(self, name: str) -> str:
        self._name = name
        text = self._source.text(name)
        try:
            nodes = tinycss2.parse_component_value_list(text, skip_comments=True)
            self._carry_files(nodes)
            rules = tinycss2.parse_stylesheet(nodes, skip_whitespace=True)
            self._gather(rules, Scope())
            return str(tinycss2.serialize(rule for rule in rules if rule.type != "error"))
        except RecursionError:
            raise SourceError(Place(name), "This style sheet is nested too deeply.") from None

    def carry(self, target: str, beside: str) -> str:
        name = self._source.locate(target, beside)
        data = self._source.read(name)
        self.files[path := hashed_path(name, data)] = data
        return path

    def colours(self) -> dict[str, tuple[str, str]]:
        def colour(name: str, scheme: int) -> str:
            if found := self._cascade.winner(name, scheme):
                with self._mistakes.caught(found.place):
                    return _as_hex(name, self._cascade.resolved(found, scheme, COLOURS))
            return COLOURS[name][scheme]

        return {name: (colour(name, LIGHT), colour(name, DARK)) for name in COLOURS}

    def _place(self, node: Node) -> Place:
        return Place(self._name, node.source_line)

    def _carry_files(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            with self._mistakes.caught(self._place(node)):
                if node.type == "error":
                    raise TileLifeError(f"This is not valid CSS: {node.message}.")
                if node.type == "at-keyword" and node.lower_value == "import":
                    raise TileLifeError(f"List that sheet under css in {FILE}, and drop @import.")
                if node.type == "url":
                    node.representation = f'url("{self._address(node.value)}")'
                elif node.type == "function" and node.lower_name in ("url", "image-set"):
                    for text in (each for each in node.arguments if each.type == "string"):
                        text.representation = f'"{self._address(text.value)}"'
            self._carry_files(getattr(node, "content", None) or getattr(node, "arguments", ()))

    def _address(self, typed: str) -> str:
        """From the one sheet of a page, which lies among the assets."""
        if typed.lower().startswith(("data:", "#")):
            return str(tinycss2.serializer.serialize_string_value(typed))
        if re.match(r"//|[A-Za-z][\w+.-]*:", typed):
            raise TileLifeError(f"{typed} is on another site. Save it in the source folder.")
        parts = urlsplit(typed)
        file = PurePosixPath(self.carry(unquote(parts.path), beside=self._name)).name
        return quote(file) + (f"#{quote(parts.fragment)}" if parts.fragment else "")

    def _gather(self, nodes: list[Node], scope: Scope) -> None:
        for node in nodes:
            if node.type == "error":
                self._mistakes.add(self._place(node), f"This is not valid CSS: {node.message}.")
            elif node.type == "declaration" and node.name.startswith("--"):
                self._declare(node, scope)
            elif node.type in ("qualified-rule", "at-rule"):
                inner = tinycss2.parse_blocks_contents(node.content or [], skip_whitespace=True)
                self._gather(inner, self._within(node, scope))

    def _within(self, rule: Node, scope: Scope) -> Scope:
        typed = "".join(tinycss2.serialize(rule.prelude).split())
        prelude = typed.lower()
        if rule.type == "qualified-rule":
            listed = prelude.split(",") if scope.selectors is None else []
            return replace(scope, selectors=frozenset(SELECTORS.keys() & listed))
        if rule.lower_at_keyword == "media":
            return replace(scope, schemes=_narrowed(scope.schemes, prelude))
        if rule.lower_at_keyword == "layer":
            return [self._cascade.in_layer(scope, name) for name in typed.split(",")][-1]
        holds = rule.lower_at_keyword == "supports" and not prelude.startswith("not")
        return scope if holds else replace(scope, schemes=())

    def _declare(self, node: Node, scope: Scope) -> None:
        name, place = node.name.removeprefix("--"), self._place(node)
        self._cascade.declare(name, node, place, scope)
        if name in COLOURS and not (scope.schemes and scope.selectors):
            advice = "Set it on :root, under no condition but prefers-color-scheme."
            warn(place, f"Boards and posters do not follow this --{name}. {advice}")


def _pinned(colours: dict[str, tuple[str, str]], theme: Theme) -> str:
    """Nothing beats `!important` in the first layer, so the page has just the posters' colours."""
    light, dark = (
        "".join(f"--{name}:{pair[scheme]}!important;" for name, pair in colours.items())
        for scheme in (LIGHT, DARK)
    )
    return f"@layer{{:root,body{{{light}}}@media {THEMES[theme]}{{:root,body{{{dark}}}}}}}"


def _narrowed(schemes: tuple[int, ...], query: str) -> tuple[int, ...]:
    if not (found := SCHEME.fullmatch(query)):
        return ()
    return tuple(each for each in schemes if found[1] in (None, SCHEMES[each]))


def _as_hex(name: str, typed: str) -> str:
    from coloraide import Color

    found = Color.match(typed, fullmatch=True)
    if not found or found.color.alpha() < 1:
        raise TileLifeError(
            f"Posters need --{name} as one opaque colour, such as #b83c16, teal or "
            f"oklch(60% 0.15 40), not {typed[:60]!r}."
        )
    return found.color.convert("srgb").to_string(hex=True, fit="clip")


def _hard_to_see(colours: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    """For each scheme that has one, a colour and the background on which it fades."""
    from coloraide import Color

    return {
        scheme: (front, back)
        for n, scheme in enumerate(SCHEMES)
        for front, back in (("live", "dead"), ("ink", "paper"))
        if Color(colours[front][n]).contrast(colours[back][n]) < LEAST_CONTRAST
    }
